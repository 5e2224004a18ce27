#pragma once

#include <fcntl.h>

#include <array>

#include "engine/support/descriptor.hpp"

namespace leaper {

/// A new pipe, which child processes do not inherit.
struct Pipe {
  explicit Pipe(int more_flags = 0) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | more_flags) != 0) throw_system_error("cannot make a pipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

}  // namespace leaper
