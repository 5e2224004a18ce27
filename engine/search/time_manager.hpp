#pragma once

#include <chrono>
#include <optional>

#include "engine/search/request.hpp"

namespace leaper {

/// The time for one move.
struct TimeBudget {
  std::chrono::microseconds optimum;  ///< What an ordinary move should take.
  std::chrono::microseconds maximum;  ///< When to stop, however unsure.
};

TimeBudget budget_for(const GameClock& clock, Milliseconds move_overhead,
                      const Tuning& tuning = {});

/// Decides when a search has had its time.
class TimeManager {
 public:
  explicit TimeManager(const SearchRequest& request);

  /// Whether any time limit applies, now or after a ponder hit.
  bool is_timed() const { return maximum_.has_value(); }

  /// The moment to stop at; TimePoint::max() while there is none.
  TimePoint deadline() const;

  bool is_half_over() const;

  /// Whether a search on a game clock should rest content with the iteration that it has finished.
  /// `percent` scales the optimum by how unsure the search is.
  bool has_used_optimum(int percent) const;

  bool is_pondering() const { return ponder_ != nullptr && !ponder_->hit_at(); }

 private:
  TimePoint start_;
  const PonderSignal* ponder_;
  std::optional<std::chrono::microseconds> optimum_;
  std::optional<std::chrono::microseconds> maximum_;
};

}  // namespace leaper
