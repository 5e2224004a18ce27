#include "protocol/match/engines/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace leaper::match {

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot make a pipe");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

void throw_system_error(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace leaper::match
