#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/training/trial.hpp"

namespace leaper::training {

struct Effect {
  double elo;
  double error;  ///< Half the width of the 95% interval.
};

/// Measures many changes to the tuning with the games that one would need.
///
/// In each pair of games every change goes to one side or the other by lot. Seen from the side that
/// has a given change, the others then cancel out. Each change is text for parse_tuning().
std::vector<Effect> compare(const TrialSettings& settings, std::span<const std::string> changes,
                            const PairPlayer& play,
                            const std::function<void(std::uint64_t games)>& on_progress = {});

}  // namespace leaper::training
