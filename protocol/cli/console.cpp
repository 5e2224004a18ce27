#include "protocol/cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "engine/support/machine.hpp"

namespace leaper {

void declare_threads(Flags& flags, int& threads) {
  threads = available_threads();
  flags.integer("--threads", "N", threads, 1, 1024, "Threads to work with");
}

void print_results(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

ProgressLine::ProgressLine() : at_terminal_(isatty(STDERR_FILENO) == 1) {}

void ProgressLine::show(const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_time_) return;
  next_time_ = now + std::chrono::milliseconds(at_terminal_ ? 100 : 1000);
  showing_ = at_terminal_;
  std::fputs((at_terminal_ ? "\r\033[K" + text : text + '\n').c_str(), stderr);
}

void ProgressLine::clear() {
  if (showing_) std::fputs("\r\033[K", stderr);
  showing_ = false;
}

}  // namespace leaper
