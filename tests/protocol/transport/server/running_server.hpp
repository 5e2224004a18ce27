#pragma once

#include <csignal>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/protocol/transport/server/peer.hpp"
#include "tests/support/process.hpp"

namespace leaper::testing {

enum class Via : std::uint8_t { tcp, websocket };

/// `leaper serve` on free loopback ports.
class RunningServer {
 public:
  /// For tests, whose searches should not yield to the tests that run beside them.
  explicit RunningServer(const std::vector<std::string>& flags = {})
      : RunningServer({leaper_program(), "serve", "--nice", "0"}, flags) {}

  RunningServer(const std::vector<std::string>& command, const std::vector<std::string>& flags);

  const net::Address& tcp() const { return tcp_; }
  const net::Address& http() const { return http_; }

  Peer connect(Via via = Via::tcp) const;

  /// Read from /proc.
  std::int64_t resident_kilobytes() const { return status("VmRSS:"); }
  std::int64_t threads() const { return status("Threads:"); }
  std::int64_t descriptors() const;
  int running_threads() const;

  /// Have the server answer something first: ThreadSanitizer's runtime can lose a signal that
  /// arrives just as a process starts to wait.
  void signal(int number) const { process_.signal(number); }

  /// Waits for the exit, and returns the log. Throws unless the status is 0, which it is not after
  /// a sanitizer has found something.
  std::string wait();

  std::string stop() {
    signal(SIGTERM);
    return wait();
  }

  /// Known once the server has exited.
  const Usage& usage() const { return usage_; }

 private:
  std::int64_t status(std::string_view field) const;

  Process process_;
  net::Address tcp_;
  net::Address http_;
  Usage usage_;
};

/// Lets this process hold as many connections as the system allows.
void allow_many_connections();

/// Whether `condition` comes true before patience runs out.
bool eventually(const std::function<bool()>& condition);

}  // namespace leaper::testing
