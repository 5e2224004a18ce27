#include "protocol/session/job.hpp"

namespace leaper {

void Job::stop() {
  work_.request_stop();
  const std::scoped_lock lock(mutex_);
  hold_ = {};
  released_.notify_all();
}

void Job::ponderhit() {
  const std::scoped_lock lock(mutex_);
  if (!hold_.until_ponderhit) return;
  ponder_signal_.hit();
  hold_.until_ponderhit = false;
  released_.notify_all();
}

void Job::cancel() {
  {
    const std::scoped_lock lock(mutex_);
    cancelled_ = true;
  }
  stop();
}

bool Job::is_cancelled() const {
  const std::scoped_lock lock(mutex_);
  return cancelled_;
}

bool Job::is_held() const {
  const std::scoped_lock lock(mutex_);
  return holds();
}

void Job::wait_while_held() {
  std::unique_lock lock(mutex_);
  released_.wait(lock, [this] { return !holds(); });
}

}  // namespace leaper
