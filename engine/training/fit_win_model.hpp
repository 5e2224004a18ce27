#pragma once

#include <array>
#include <map>

#include "engine/eval/win_chances.hpp"
#include "engine/training/scored_game.hpp"

namespace leaper::training {

/// Fits a WinModel to how games ended after each score.
class WinModelFit {
 public:
  void add(const ScoredGame& game);

  std::uint64_t positions() const { return positions_; }

  /// The mean negative logarithm of the chance that the model gave to what happened.
  double loss(const WinModel& model) const;

  /// Throws std::runtime_error if there is nothing to fit.
  WinModel best_model() const;

 private:
  /// Losses, draws and wins, by the number of pieces and the rounded score.
  std::map<std::pair<int, int>, std::array<std::uint64_t, 3>> results_;
  std::uint64_t positions_ = 0;
};

}  // namespace leaper::training
