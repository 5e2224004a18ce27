#include "protocol/session/workers.hpp"

#include <chrono>
#include <stdexcept>
#include <utility>

#include "engine/support/stopping.hpp"
#include "engine/system/memory.hpp"
#include "engine/system/process.hpp"

namespace leaper {
namespace {

constexpr std::size_t kSpareThreads = 2;
constexpr std::chrono::seconds kLongestIdleTime{1};

}  // namespace

Workers::~Workers() {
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
  if (!has_threads()) return;
  has_task_.notify_one();
  if (!lacks_thread() || start_thread() || !threads_.empty()) return;
  tasks_.pop_back();
  throw std::runtime_error("there is not enough memory for a thread");
}

bool Workers::run_next_here() {
  std::unique_lock lock(mutex_);
  if (tasks_.empty()) return false;
  const std::function<void()> task = std::move(tasks_.front());
  tasks_.pop_front();
  lock.unlock();
  task();
  return true;
}

bool Workers::start_missing_threads() {
  const std::scoped_lock lock(mutex_);
  while (has_threads() && lacks_thread()) {
    if (!start_thread()) return false;
  }
  return true;
}

bool Workers::start_thread() {
  const bool has_room = is_server_ ? has_room_for_worker(threads_.size()) : has_address_space(0, 1);
  if (!has_room && !threads_.empty()) return false;
  try {
    Threads added(1);
    added.front() = std::thread(&Workers::serve, this, added.begin());
    threads_.splice(threads_.end(), added);
  } catch (const std::exception&) {
    return false;  // The system has no more threads or memory, so the task waits for one of ours.
  }
  ++starting_;
  return true;
}

/// Returns false when this thread is no longer needed.
bool Workers::wait_for_task(std::unique_lock<std::mutex>& lock) {
  const auto has_news = [this] { return closing_ || !tasks_.empty(); };
  // Where stacks count against a limit, a search needs their room more.
  const auto patience = is_address_space_limited() ? std::chrono::seconds(0) : kLongestIdleTime;
  ++waiting_;
  if (!has_task_.wait_for(lock, patience, has_news) && waiting_ <= kSpareThreads) {
    has_task_.wait(lock, has_news);
  }
  --waiting_;
  return !tasks_.empty();
}

void Workers::serve(Threads::iterator self) {
  lower_thread_priority(niceness_);
  std::unique_lock lock(mutex_);
  --starting_;
  while (wait_for_task(lock)) {
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    task = nullptr;  // What it holds may be slow to free.
    lock.lock();
  }
  retire(self, lock);
}

/// A thread is left to be joined only once it joins no other. A chain of them would end one at a
/// time, and on a busy machine grow faster than that.
void Workers::retire(Threads::iterator self, std::unique_lock<std::mutex>& lock) {
  while (retired_.joinable()) {
    std::thread previous = std::move(retired_);
    lock.unlock();
    previous.join();
    lock.lock();
  }
  retired_ = std::move(*self);
  threads_.erase(self);
  has_retired_.notify_all();
}

}  // namespace leaper
