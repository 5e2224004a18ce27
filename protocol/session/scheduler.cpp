#include "protocol/session/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace leaper {
namespace {

/// Short lines cost far more than their text, which a limit on the queue must allow for.
std::size_t memory_of(const Turn& turn) {
  return sizeof(Turn) + turn.line.size() + (turn.job ? sizeof(Job) : 0);
}

bool has_nothing_to_run(const Turn& turn) {
  return turn.command != nullptr && turn.command->run == nullptr &&
         turn.kind() != CommandKind::readiness;
}

}  // namespace

void Scheduler::add(Turn turn) {
  const CommandKind kind = turn.kind();
  if (kind == CommandKind::stop || kind == CommandKind::quit) stop_jobs();
  if (kind == CommandKind::quit) end_input();
  if (kind == CommandKind::ponderhit && latest_ponder_) latest_ponder_->ponderhit();

  turn.number = ++last_number_;
  count_in(turn);
  if (turn.job && turn.job->ponder_signal() != nullptr) latest_ponder_ = turn.job;
  waiting_.push_back(std::move(turn));
}

void Scheduler::add_follower(const Command& next, const Turn& parent) {
  count_in(waiting_.emplace_front(
      Turn{.command = &next, .received = parent.received, .number = parent.number}));
}

void Scheduler::stop_jobs() {
  stopped_up_to_ = last_number_;
  if (job_) job_->stop();
}

void Scheduler::drop_everything() {
  stop_jobs();
  end_input();
  while (!waiting_.empty()) remove(waiting_.begin());
}

std::size_t Scheduler::settle(bool may_answer) {
  std::size_t answers = 0;
  while (!waiting_.empty() && !quick_running_) {
    const Turn& next = waiting_.front();
    const bool is_due = next.kind() == CommandKind::readiness && may_answer && may_run_query();
    if (!is_due && !has_nothing_to_run(next)) break;
    answers += is_due ? 1 : 0;
    remove(waiting_.begin());
  }
  stop_job_in_the_way();

  // Behind a held job there are only quick commands, whose answers should come first.
  if (may_answer && job_ && job_under_way_ && !job_->is_told_to_end() && !job_->is_held()) {
    answers += remove_every_readiness();
  }
  return answers;
}

bool Scheduler::can_start() const {
  if (waiting_.empty() || waiting_.front().kind() == CommandKind::readiness) return false;
  return waiting_.front().kind() == CommandKind::query ? may_run_query() : !job_ && !quick_running_;
}

Turn Scheduler::start() {
  Turn turn = remove(waiting_.begin());
  if (!turn.job) {
    quick_running_ = true;
    return turn;
  }
  job_ = turn.job;
  job_under_way_ = false;
  job_start_ = std::chrono::steady_clock::now();
  job_->set_due(std::max(turn.received, last_full_job_end_));
  if (turn.number <= stopped_up_to_) job_->stop();
  return turn;
}

void Scheduler::finish(const Turn& turn) {
  if (!turn.job) {
    quick_running_ = false;
    return;
  }
  if (!job_->is_told_to_end()) last_full_job_end_ = std::chrono::steady_clock::now();
  job_.reset();
}

void Scheduler::count_in(Turn& turn) {
  if (turn.kind() == CommandKind::job) {
    const Hold hold = turn.command->hold != nullptr ? turn.command->hold(turn.arguments()) : Hold{};
    turn.job = std::make_shared<Job>(hold, turn.received);
  }
  if (turn.kind() == CommandKind::readiness) ++waiting_readiness_;
  waiting_bytes_ += memory_of(turn);
}

Turn Scheduler::remove(const std::deque<Turn>::iterator& place) {
  Turn turn = std::move(*place);
  waiting_.erase(place);
  if (turn.kind() == CommandKind::readiness) --waiting_readiness_;
  waiting_bytes_ -= memory_of(turn);
  return turn;
}

std::size_t Scheduler::remove_every_readiness() {
  // Only the end of the queue that holds them is touched, so a long script stays linear.
  const auto is_readiness = [](const Turn& turn) { return turn.kind() == CommandKind::readiness; };
  auto first = waiting_.end();
  for (std::size_t unseen = waiting_readiness_; unseen > 0;) {
    if (!is_readiness(*--first)) continue;
    waiting_bytes_ -= memory_of(*first);
    --unseen;
  }
  waiting_.erase(std::remove_if(first, waiting_.end(), is_readiness), waiting_.end());
  return std::exchange(waiting_readiness_, 0);
}

void Scheduler::stop_job_in_the_way() {
  if (!job_ || quick_running_) return;
  if (waiting_.empty()) {
    if (input_ended_ && job_->is_held()) job_->stop();
    return;
  }
  const CommandKind next = waiting_.front().kind();
  if (is_interrupt_due()) job_->cancel();
  if (next != CommandKind::query && next != CommandKind::readiness && job_->is_held()) job_->stop();
}

bool Scheduler::is_interrupt_due() const {
  // Far more than a person can click during one move. Without a bound, a flood would be quadratic.
  constexpr std::size_t kLookAhead = 256;
  for (std::size_t i = 0; i < std::min(waiting_.size(), kLookAhead); ++i) {
    const Turn& turn = waiting_[i];
    if (turn.kind() == CommandKind::interrupt) return true;
    if (turn.command == nullptr) return false;
    if (!turn.command->lets_interrupt_through && !has_nothing_to_run(turn)) return false;
  }
  return false;
}

}  // namespace leaper
