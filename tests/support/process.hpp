#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace leaper::testing {

/// Long enough for a sanitizer on a crowded machine: a wait only runs out when a test has failed.
inline constexpr std::chrono::seconds kPatience{150};

/// The real program, for tests that are declared with PROGRAM.
std::string leaper_program();

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal that killed it.
  std::string out;
  std::string err;
};

/// A child process with pipes on its three streams. It is killed if it outlives the object.
///
/// A wait that runs out of patience throws, with what the child has printed.
class Process {
 public:
  /// `environment` holds NAME=VALUE words, which are added to the test's own.
  explicit Process(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t pid() const { return pid_; }

  void write(std::string_view bytes);
  void send(std::string_view line) { write(std::string(line) + '\n'); }
  void close_input();
  void close_output();  ///< As a client that has died does.
  void signal(int number) const;

  /// The next line of stdout; nothing at its end.
  std::optional<std::string> read_line();

  /// The lines up to and including the first that starts with `prefix`.
  std::vector<std::string> read_until(std::string_view prefix);

  /// Stdout up to the end of `text`, which need not end a line.
  std::string read_past(std::string_view text);

  /// Waits for the exit, without closing the input. `out` is what had not been read.
  Finished wait();

 private:
  /// Waits for a stream to be ready, and moves what it can.
  void exchange(std::string_view& unwritten, std::chrono::steady_clock::time_point deadline);

  pid_t pid_ = -1;
  int input_ = -1;
  int output_ = -1;
  int errors_ = -1;
  std::string out_;
  std::string err_;
};

/// Runs the real program to its end on the given input.
Finished run_leaper(const std::vector<std::string>& arguments, std::string_view input = {},
                    const std::vector<std::string>& environment = {});

std::vector<std::string> lines_of(std::string_view text);

}  // namespace leaper::testing
