#pragma once

#include <functional>
#include <mutex>
#include <vector>

namespace leaper::server {

/// Carries tasks from other threads to the I/O thread, and wakes it a moment later.
///
/// A session posts with its lock held. Woken at once, as by asio::post, the I/O thread would take
/// the poster's core, then wait for that lock while the poster queues behind every running search.
class Mailbox {
 public:
  /// Throws std::system_error.
  Mailbox();
  ~Mailbox();
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  /// Has eight bytes to read when run_tasks() is due.
  int fd() const { return timer_; }

  void post(std::function<void()> task);
  void run_tasks();

 private:
  int timer_;
  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;
};

}  // namespace leaper::server
