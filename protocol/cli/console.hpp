#pragma once

// What the long-running subcommands share.

#include <chrono>
#include <string>
#include <string_view>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

/// Declares `--threads`, with all the cores as its default.
void declare_threads(Flags& flags, int& threads);

/// Writes results. Throws std::system_error if nobody takes them.
void print_results(std::string_view text);

/// Progress on stderr: one line, rewritten in place, at a terminal, and otherwise one now and then.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { clear(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(const std::string& text);
  void clear();

 private:
  bool at_terminal_;
  bool showing_ = false;
  std::chrono::steady_clock::time_point next_time_;
};

}  // namespace leaper
