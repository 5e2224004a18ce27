#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "protocol/match/engines/child_process.hpp"
#include "protocol/match/engines/control.hpp"
#include "protocol/match/engines/engine_spec.hpp"
#include "protocol/match/games/termination.hpp"

namespace leaper::match {

inline constexpr std::size_t kMaxEngineLineBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxEngineAnswerBytes = std::size_t{16} << 20;

/// What an engine did wrong. The message has the engine as its subject: "exited with status 3".
class EngineFault : public std::runtime_error {
 public:
  EngineFault(Termination kind, const std::string& deed) : std::runtime_error(deed), kind_(kind) {}
  Termination kind() const { return kind_; }

 private:
  Termination kind_;
};

/// Sees what is sent ('>') and each line received ('<').
using ExchangeLog = std::function<void(char direction, std::string_view text)>;

/// Lines to and from one engine, a child or a server. No call blocks past its deadline; each may
/// throw EngineFault or Interrupted. The process must ignore SIGPIPE.
class Channel {
 public:
  /// Starts the program or connects. Throws std::runtime_error.
  Channel(const EngineSpec& spec, const Control& control, ExchangeLog log);

  /// `lines` ends in a line feed.
  void send(std::string_view lines, Clock::time_point deadline);

  /// The next line, trimmed and valid until the next call; nothing once the deadline has passed.
  std::optional<std::string_view> read_line(Clock::time_point deadline);

 private:
  void write_all(std::string_view bytes, Clock::time_point deadline);
  bool wait_for(int fd, short events, Clock::time_point deadline);
  void read_output();
  void read_errors();
  [[noreturn]] void report_end();

  const Control& control_;
  ExchangeLog log_;
  std::unique_ptr<ChildProcess> child_;
  Streams streams_{Descriptor(), Descriptor()};

  std::string received_;
  std::size_t line_start_ = 0;
  std::size_t answer_bytes_ = 0;  ///< Received since the last send().
  std::string recent_errors_;     ///< The end of the engine's stderr, to explain a crash.
};

}  // namespace leaper::match
