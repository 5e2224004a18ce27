#include "protocol/transport/net/relay.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <stdexcept>
#include <system_error>

#include "engine/support/text.hpp"

namespace leaper::net {
namespace {

/// Follows a stream of lines, and keeps only the start of the latest.
class LineWatcher {
 public:
  /// Returns true if `byte` ends a line, which last_line() then gives.
  bool see(char byte) {
    if (byte != '\n') {
      if (current_.size() < kKeptBytes) current_ += byte;
      return false;
    }
    last_ = std::exchange(current_, {});
    return true;
  }

  bool between_lines() const { return current_.empty(); }
  std::string_view last_line() const { return trim(last_); }

 private:
  static constexpr std::size_t kKeptBytes = 256;

  std::string current_;
  std::string last_;
};

/// One buffer for each direction. A source is read only when its buffer is empty, so each side
/// goes at its reader's pace, and neither can block the other.
class Relay {
 public:
  Relay(int server, int input, int output, const RelaySettings& settings)
      : server_(server), input_(input), output_(output), keep_alive_(settings.keep_alive) {
    if (!settings.token.empty()) to_server_ = "auth " + settings.token + "\n";
  }

  void run() {
    while (!server_ended_) step();

    if (const auto last = answers_.last_line(); last.starts_with(kDisconnectedPrefix)) {
      throw std::runtime_error("the server closed the connection: " +
                               escape(last.substr(kDisconnectedPrefix.size())));
    }
    if (receive_error_ != 0 && !quit_sent_) {
      throw std::system_error(receive_error_, std::generic_category(), "the connection was lost");
    }
    if (!input_ended_ && !quit_sent_) throw std::runtime_error("the server closed the connection");
  }

 private:
  using Clock = std::chrono::steady_clock;

  static bool would_block() { return errno == EAGAIN || errno == EINTR; }

  static pollfd watch(bool wanted, int fd, short events) { return {wanted ? fd : -1, events, 0}; }

  void step() {
    const bool may_send = !input_ended_ && !send_failed_ && to_server_.empty();
    std::array watched{
        watch(may_send, input_, POLLIN),
        watch(!to_server_.empty(), server_, POLLOUT),
        watch(to_output_.empty(), server_, POLLIN),
        watch(!to_output_.empty(), output_, POLLOUT),
    };
    const auto timeout = static_cast<int>(keep_alive_.count() / 4);
    if (::poll(watched.data(), watched.size(), timeout) < 0 && errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "cannot wait for input");
    }

    if (watched[0].revents) {
      read_input();
    } else if (may_send && keep_alive_is_due()) {
      to_server_ = "\n";
    }
    if (watched[1].revents) send_to_server();
    if (watched[2].revents) receive_from_server();
    if (watched[3].revents) write_output();
  }

  /// Never after `quit`: a server that has closed would answer with a reset, and lose its last
  /// lines.
  bool keep_alive_is_due() const {
    return !quit_sent_ && commands_.between_lines() && Clock::now() >= last_sent_ + keep_alive_;
  }

  void read_input() {
    const ssize_t count = ::read(input_, chunk_.data(), chunk_.size());
    if (count < 0 && would_block()) return;
    if (count <= 0) {
      input_ended_ = true;
      ::shutdown(server_, SHUT_WR);
      return;
    }
    to_server_.assign(chunk_.data(), count);
    for (const char byte : to_server_) {
      if (commands_.see(byte) && equals_ignoring_case(commands_.last_line(), "quit")) {
        quit_sent_ = true;
      }
    }
  }

  void send_to_server() {
    const ssize_t count =
        ::send(server_, to_server_.data(), to_server_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && would_block()) return;
    // After a failure the server's last lines, which may give the cause, can still be read.
    send_failed_ = count < 0;
    to_server_.erase(0, send_failed_ ? to_server_.size() : count);
    last_sent_ = Clock::now();
  }

  void receive_from_server() {
    const ssize_t count = ::recv(server_, chunk_.data(), chunk_.size(), MSG_DONTWAIT);
    if (count < 0 && would_block()) return;
    if (count <= 0) {
      server_ended_ = true;
      receive_error_ = count < 0 ? errno : 0;
      return;
    }
    to_output_.assign(chunk_.data(), count);
    for (const char byte : to_output_) answers_.see(byte);
  }

  void write_output() {
    const ssize_t count = ::write(output_, to_output_.data(), to_output_.size());
    if (count < 0 && would_block()) return;
    if (count < 0) throw std::system_error(errno, std::generic_category(), "cannot write output");
    to_output_.erase(0, count);
  }

  int server_;
  int input_;
  int output_;
  std::chrono::milliseconds keep_alive_;

  std::array<char, PIPE_BUF> chunk_{};  ///< As much as a writable pipe takes without blocking.
  std::string to_server_;
  std::string to_output_;
  LineWatcher commands_;
  LineWatcher answers_;
  Clock::time_point last_sent_ = Clock::now();
  bool input_ended_ = false;
  bool quit_sent_ = false;
  bool send_failed_ = false;
  bool server_ended_ = false;
  int receive_error_ = 0;
};

}  // namespace

void relay(const Descriptor& server, int input, int output, const RelaySettings& settings) {
  Relay(server.get(), input, output, settings).run();
}

}  // namespace leaper::net
