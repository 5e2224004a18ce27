#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "engine/support/descriptor.hpp"

namespace leaper::server {

/// Carries tasks from other threads to the I/O thread, and wakes it a moment later.
///
/// A session posts with its lock held. Woken at once, as by asio::post, the I/O thread would take
/// the poster's core, then wait for that lock while the poster queues behind every running search.
class Mailbox {
 public:
  /// Throws std::system_error.
  Mailbox();

  /// Has eight bytes to read when run_tasks() is due.
  int fd() const { return timer_.get(); }

  void post(std::function<void()> task);
  void run_tasks();

 private:
  Descriptor timer_;
  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;
};

}  // namespace leaper::server
