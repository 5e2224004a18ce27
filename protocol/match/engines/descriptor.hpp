#pragma once

#include <string>
#include <utility>

namespace leaper::match {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  ~Descriptor();
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }

  int get() const { return fd_; }

 private:
  int fd_;
};

/// A new pipe, which child processes do not inherit.
struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

/// Throws std::system_error for errno.
[[noreturn]] void throw_system_error(const std::string& what);

}  // namespace leaper::match
