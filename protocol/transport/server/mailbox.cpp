#include "protocol/transport/server/mailbox.hpp"

#include <sys/timerfd.h>

#include <utility>

namespace leaper::server {
namespace {

constexpr itimerspec kMomentLater{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_nsec = 50'000}};

}  // namespace

Mailbox::Mailbox() : timer_(::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) {
  if (!timer_) throw_system_error("cannot make a timer");
}

void Mailbox::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  const bool is_first = tasks_.empty();
  tasks_.push_back(std::move(task));
  lock.unlock();
  if (is_first) ::timerfd_settime(timer_.get(), 0, &kMomentLater, nullptr);
}

void Mailbox::run_tasks() {
  std::unique_lock lock(mutex_);
  const auto due = std::exchange(tasks_, {});
  lock.unlock();
  for (const auto& task : due) task();
}

}  // namespace leaper::server
