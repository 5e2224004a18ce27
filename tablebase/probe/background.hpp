#pragma once

#include <functional>
#include <future>
#include <memory>

#include "tablebase/probe/prober.hpp"

namespace leaper::tb {

/// Runs tasks on a few threads that are started as the work needs them. Nothing ever joins them,
/// since one may be stuck on storage, so a task must own all that it uses. Where there are no
/// threads, a task runs when it is first waited for.
class Background {
 public:
  /// Up to `kept_threads` stay on when there is no work.
  explicit Background(int max_threads, int kept_threads = 0);

  /// Drops the tasks that have not started.
  ~Background();
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  /// The future is ready once the task has run, thrown or been dropped.
  std::shared_future<void> run(std::function<void()> task);

 private:
  struct Queue;

  std::shared_ptr<Queue> queue_;
};

inline bool has_passed(Deadline deadline) {
  return deadline == kNoWaiting || std::chrono::steady_clock::now() >= deadline;
}

/// Returns whether the task has ended, by the deadline at the latest.
bool wait_for_task(const std::shared_future<void>& task, Deadline deadline);

/// Whether a task that has ended threw, or was dropped because no thread could be started for it.
bool has_failed(const std::shared_future<void>& task);

}  // namespace leaper::tb
