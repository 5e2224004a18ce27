#include "protocol/session/workers.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "engine/support/memory.hpp"

namespace leaper {
namespace {

constexpr std::size_t kSpareThreads = 2;

/// Only Linux gives each thread a priority of its own. A search's helpers inherit it.
void lower_priority([[maybe_unused]] int niceness) {
#ifdef __linux__
  if (niceness == 0) return;
  // Counted from the main thread, since the thread that started this one may be a worker too.
  setpriority(PRIO_PROCESS, gettid(), std::min(getpriority(PRIO_PROCESS, getpid()) + niceness, 19));
#endif
}

}  // namespace

void Workers::finish() {
  std::unique_lock lock(mutex_);
  closing_ = true;
  has_task_.notify_all();
  has_retired_.wait(lock, [this] { return threads_.empty(); });
  lock.unlock();
  if (retired_.joinable()) retired_.join();
}

void Workers::run(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  if (tasks_.size() <= waiting_) {
    has_task_.notify_one();
    return;
  }
  if (!threads_.empty() && !has_address_space(spare_bytes_, 1)) return;
  const auto slot = threads_.emplace(threads_.end());
  try {
    *slot = std::thread(&Workers::serve, this, slot);
  } catch (const std::system_error&) {
    // The system has no more threads, so the task waits for one of ours.
    threads_.erase(slot);
    if (threads_.empty()) throw std::runtime_error("there is not enough memory for a thread");
  }
}

void Workers::serve(Threads::iterator self) {
  lower_priority(niceness_);
  std::unique_lock lock(mutex_);
  while (!tasks_.empty() || (!closing_ && waiting_ < kSpareThreads)) {
    ++waiting_;
    has_task_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
    --waiting_;
    if (tasks_.empty()) break;
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    task = nullptr;  // What it holds may be slow to free.
    lock.lock();
  }
  std::thread previous = std::exchange(retired_, std::move(*self));
  threads_.erase(self);
  has_retired_.notify_all();
  lock.unlock();
  if (previous.joinable()) previous.join();
}

}  // namespace leaper
