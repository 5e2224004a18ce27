#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace leaper {

/// As many threads as there are tasks. A couple stay on when idle, since waking one is quicker
/// than starting one.
class Workers {
 public:
  /// A task waits for a thread rather than leave less than `spare_bytes` of address space.
  Workers(int niceness, std::size_t spare_bytes) : niceness_(niceness), spare_bytes_(spare_bytes) {}
  ~Workers() { finish(); }
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  void run(std::function<void()> task);

  /// Waits for every task, and for those that they start.
  void finish();

 private:
  using Threads = std::list<std::thread>;

  void serve(Threads::iterator self);

  int niceness_;
  std::size_t spare_bytes_;
  std::mutex mutex_;
  std::condition_variable has_task_;
  std::condition_variable has_retired_;
  std::deque<std::function<void()>> tasks_;
  Threads threads_;
  std::thread retired_;  ///< The last to leave, which the next to leave joins.
  std::size_t waiting_ = 0;
  bool closing_ = false;
};

}  // namespace leaper
