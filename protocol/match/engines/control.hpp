#pragma once

#include <atomic>
#include <exception>

#include "engine/support/pipe.hpp"

namespace leaper::match {

/// Thrown out of any wait for an engine once the match has been told to stop.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

/// How any thread reaches a running match.
class Control {
 public:
  void stop() {
    if (!stopped_.exchange(true)) alarm_.writer = Descriptor();
  }
  bool stopped() const { return stopped_; }

  /// Wakes poll() from stop() on.
  int stop_descriptor() const { return alarm_.reader.get(); }

  /// The runner was suspended, as by Ctrl-Z, so the engines are not to blame for a late answer.
  void note_suspension() { ++suspensions_; }
  int suspensions() const { return suspensions_; }

 private:
  Pipe alarm_;
  std::atomic<bool> stopped_ = false;
  std::atomic<int> suspensions_ = 0;
};

}  // namespace leaper::match
