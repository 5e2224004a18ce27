#include "protocol/transport/stdio_pump.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>

#include "protocol/dialects/dialects.hpp"

namespace leaper {
namespace {

constexpr int kTickMilliseconds = 250;
constexpr std::array kCaughtSignals = {SIGINT, SIGTERM, SIGHUP, SIGCONT, SIGWINCH};

/// A signal handler can reach nothing but a global.
std::atomic<int> signal_bell = -1;

/// Rings with a signal's number, or with 0 for the session's news.
void ring(int bell, int reason) {
  const int saved = errno;
  const auto byte = static_cast<char>(reason);
  [[maybe_unused]] const ssize_t written = write(bell, &byte, 1);  // If full, it is ringing.
  errno = saved;
}

void handle_signals(void (*handler)(int)) {
  for (const int signal : kCaughtSignals) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

StdioPump::StdioPump(Host& host)
    : session_(host, choose_dialect, [this] { ring(bell_.writer.get(), 0); }) {
  signal_bell = bell_.writer.get();
  handle_signals([](int signal) { ring(signal_bell, signal); });
}

StdioPump::~StdioPump() { handle_signals(SIG_DFL); }

StdioPump::Events StdioPump::wait(bool for_input) {
  // Even with nothing to write, stdout tells when its reader has gone.
  std::array<pollfd, 3> streams = {{{for_input ? STDIN_FILENO : -1, POLLIN, 0},
                                    {STDOUT_FILENO, has_output() ? short{POLLOUT} : short{0}, 0},
                                    {bell_.reader.get(), POLLIN, 0}}};
  const int ready = poll(streams.data(), streams.size(), kTickMilliseconds);
  // Having been told to end, the program does not wait on a reader that has stopped reading.
  const bool is_stuck = ready == 0 && streams[1].events != 0 && signalled_;
  if (is_stuck || (streams[1].revents & ~POLLOUT) != 0) lose_reader();
  Events events{.input = streams[0].revents != 0};
  if (streams[2].revents != 0) answer_bell(events);
  return events;
}

bool StdioPump::has_output() {
  if (written_ == output_.size()) {
    output_ = session_.take_output();
    written_ = 0;
  }
  return !output_.empty();
}

void StdioPump::write_output(int timeout) {
  pollfd stream = {STDOUT_FILENO, POLLOUT, 0};
  while (written_ < output_.size() && poll(&stream, 1, timeout) > 0) {
    // A pipe that is ready takes this much at once, and stdout's flags are not ours to change.
    const std::size_t size = std::min<std::size_t>(output_.size() - written_, PIPE_BUF);
    const ssize_t count = write(STDOUT_FILENO, output_.data() + written_, size);
    if (count < 0 && errno != EINTR && errno != EAGAIN) lose_reader();
    if (count < 0) return;
    written_ += count;
  }
}

void StdioPump::answer_bell(Events& events) {
  std::array<char, 256> reasons{};
  const ssize_t count = read(bell_.reader.get(), reasons.data(), reasons.size());
  for (ssize_t i = 0; i < count; ++i) {
    events.interrupt |= reasons[i] == SIGINT;
    events.redraw |= reasons[i] == SIGCONT || reasons[i] == SIGWINCH;
    if (reasons[i] == SIGTERM || reasons[i] == SIGHUP) quit_on_signal();
  }
}

void StdioPump::quit_on_signal() {
  signalled_ = true;
  session_.quit();
}

void StdioPump::lose_reader() {
  lost_reader_ = true;
  written_ = output_.size();
  session_.abandon();
}

}  // namespace leaper
