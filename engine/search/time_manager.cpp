#include "engine/search/time_manager.hpp"

#include <algorithm>

namespace leaper {
namespace {

using std::chrono::microseconds;

/// Within a range where no arithmetic on times overflows.
microseconds bounded(Milliseconds time) {
  return std::clamp<Milliseconds>(time, Milliseconds(0), std::chrono::years(1));
}

}  // namespace

TimeBudget budget_for(const GameClock& clock, Milliseconds move_overhead, const Tuning& tuning) {
  const microseconds overhead = bounded(move_overhead);
  const microseconds available = std::max(bounded(clock.remaining) - overhead, microseconds(0));
  const int moves = clock.moves_to_go > 0 ? std::min(clock.moves_to_go, tuning.expected_moves)
                                          : tuning.expected_moves;

  // Later moves bring their increments and cost their overheads. Counting each overhead twice
  // leaves a reserve on the clock, for the moment when a busy machine stalls the engine.
  const microseconds later = (bounded(clock.increment) - 2 * overhead) * (moves - 1);
  const microseconds share = std::max(available + later, available / 4) / moves;
  const microseconds ceiling = moves == 1 ? available * 4 / 5 : available / 2;
  return {.optimum = std::min(share, ceiling),
          .maximum = std::min(share * tuning.maximum_time_percent / 100, ceiling)};
}

TimeManager::TimeManager(const SearchRequest& request)
    : start_(request.start), ponder_(request.ponder) {
  if (request.limits.clock) {
    const TimeBudget budget =
        budget_for(*request.limits.clock, request.options.move_overhead, request.options.tuning);
    optimum_ = budget.optimum;
    maximum_ = budget.maximum;
  }
  if (request.limits.move_time) {
    const microseconds given = bounded(*request.limits.move_time);
    const microseconds usable =
        given - std::min(bounded(request.options.move_overhead), given / 20);
    maximum_ = std::min(usable, maximum_.value_or(usable));
  }
}

TimePoint TimeManager::deadline() const {
  const std::optional<TimePoint> clock_start = ponder_ != nullptr ? ponder_->hit_at() : start_;
  return maximum_ && clock_start ? *clock_start + *maximum_ : TimePoint::max();
}

bool TimeManager::is_half_over() const {
  return maximum_ && std::chrono::steady_clock::now() + *maximum_ / 2 >= deadline();
}

bool TimeManager::has_used_optimum(int percent) const {
  // Time spent pondering was spent on this move too.
  return optimum_ && std::chrono::steady_clock::now() - start_ >= *optimum_ * percent / 100;
}

}  // namespace leaper
