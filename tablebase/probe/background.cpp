#include "tablebase/probe/background.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/support/stopping.hpp"

namespace leaper::tb {

struct Background::Queue {
  std::mutex mutex;
  std::condition_variable has_news;
  std::deque<std::packaged_task<void()>> tasks;
  int spare_threads = 0;
  int kept_threads = 0;
  int idle_threads = 0;

  /// No task tells a thread to end.
  std::packaged_task<void()> next() {
    std::unique_lock lock(mutex);
    while (tasks.empty() && idle_threads < kept_threads) {
      ++idle_threads;
      has_news.wait(lock);
      --idle_threads;
    }
    if (tasks.empty()) {
      ++spare_threads;
      return {};
    }
    std::packaged_task<void()> task = std::move(tasks.front());
    tasks.pop_front();
    return task;
  }

  void drain() {
    for (auto task = next(); task.valid(); task = next()) task();
  }
};

Background::Background(int max_threads, int kept_threads) : queue_(std::make_shared<Queue>()) {
  queue_->spare_threads = max_threads;
  queue_->kept_threads = kept_threads;
}

Background::~Background() {
  std::deque<std::packaged_task<void()>> dropped;
  const std::scoped_lock lock(queue_->mutex);
  dropped.swap(queue_->tasks);
  queue_->kept_threads = 0;
  queue_->has_news.notify_all();
}

std::shared_future<void> Background::run(std::function<void()> task) {
  if (!has_threads()) return std::async(std::launch::deferred, std::move(task));
  // A future keeps its task's function alive, and whoever holds the future may be owned by that
  // function. So it lets go of what it owns as it runs.
  std::packaged_task<void()> packaged(
      [task = std::move(task)]() mutable { std::exchange(task, nullptr)(); });
  std::shared_future<void> done = packaged.get_future();
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->spare_threads > 0 && std::ssize(queue_->tasks) >= queue_->idle_threads) {
    try {
      std::thread([queue = queue_] { queue->drain(); }).detach();
      --queue_->spare_threads;
    } catch (const std::system_error&) {
      return done;
    }
  }
  queue_->tasks.push_back(std::move(packaged));
  queue_->has_news.notify_one();
  return done;
}

bool wait_for_task(const std::shared_future<void>& task, Deadline deadline) {
  if (deadline == kNoDeadline || !has_threads()) {
    task.wait();
    return true;
  }
  const auto status =
      has_passed(deadline) ? task.wait_for(std::chrono::seconds(0)) : task.wait_until(deadline);
  return status == std::future_status::ready;
}

bool has_failed(const std::shared_future<void>& task) {
  try {
    task.get();
    return false;
  } catch (const std::exception&) {
    return true;
  }
}

}  // namespace leaper::tb
