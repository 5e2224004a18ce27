#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace leaper {

/// A thread for each task, so that an endless search holds up nobody. Waking a thread is quicker
/// than starting one, so each waits a second for more work, and two stay on for good.
class Workers {
 public:
  /// Under `ulimit -v`, a server's tasks wait for a thread rather than take the last of its memory.
  Workers(int niceness, bool is_server) : niceness_(niceness), is_server_(is_server) {}

  /// Waits for every task, and for those that they start.
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  /// Throws, without taking the task, if there is no thread and none can be started.
  void run(std::function<void()> task);

  /// For a host with no threads: runs a waiting task, and returns whether there was one.
  bool run_next_here();

  /// Tries again to start threads for the tasks that have none. Returns whether all now have one.
  bool start_missing_threads();

 private:
  using Threads = std::list<std::thread>;

  bool lacks_thread() const { return tasks_.size() > waiting_ + starting_; }
  bool start_thread();
  bool wait_for_task(std::unique_lock<std::mutex>& lock);
  void serve(Threads::iterator self);
  void retire(Threads::iterator self, std::unique_lock<std::mutex>& lock);

  int niceness_;
  bool is_server_;
  std::mutex mutex_;
  std::condition_variable has_task_;
  std::condition_variable has_retired_;
  std::deque<std::function<void()>> tasks_;
  Threads threads_;
  std::thread retired_;  ///< The last thread that ended. The next one to end joins it.
  std::size_t waiting_ = 0;
  std::size_t starting_ = 0;
  bool closing_ = false;
};

}  // namespace leaper
