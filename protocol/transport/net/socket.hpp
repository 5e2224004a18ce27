#pragma once

// TCP connections through the system's own calls, for clients that need no event loop.

#include <chrono>
#include <utility>

#include "protocol/transport/net/address.hpp"

namespace leaper::net {

/// Owns a socket's descriptor.
class Socket {
 public:
  explicit Socket(int fd = -1) : fd_(fd) {}
  ~Socket();
  Socket(Socket&& other) noexcept : fd_(other.release()) {}
  Socket& operator=(Socket&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }

  int fd() const { return fd_; }

  /// Leaves the closing to the caller.
  int release() { return std::exchange(fd_, -1); }

 private:
  int fd_;
};

/// A blocking, tuned connection to the first of the host's addresses that answers within `timeout`.
/// Child processes do not inherit it. Throws std::runtime_error.
Socket connect_to(const Address& address, std::chrono::milliseconds timeout);

/// Makes a connection send each line at once, and notice a peer that has lost its power or network.
void tune_connection(int fd);

}  // namespace leaper::net
