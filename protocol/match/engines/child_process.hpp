#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "engine/support/pipe.hpp"

namespace leaper::match {

/// Our ends of the streams to an engine.
struct Streams {
  Descriptor to_engine;
  Descriptor from_engine;
  Descriptor errors{};
};

/// A program in a process group of its own, which is killed when the object goes or this process
/// dies, even by SIGKILL. So a wrapper script's children go too, and Ctrl-C reaches only the
/// runner.
class ChildProcess {
 public:
  /// `command` is a file, looked for in `directory` first, or else a program and its arguments.
  /// Throws std::runtime_error.
  ChildProcess(const std::string& command, const std::vector<std::string>& arguments,
               const std::string& directory);
  ~ChildProcess() { kill_all(); }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  Streams take_streams() { return std::move(streams_); }

  /// For a program that has closed its output: such as "exited with status 3".
  std::string describe_end() const;

 private:
  void kill_all() const;

  Descriptor lifeline_;
  pid_t guardian_ = -1;
  pid_t program_ = -1;
  Streams streams_{Descriptor(), Descriptor()};
};

}  // namespace leaper::match
