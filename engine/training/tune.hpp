#pragma once

#include <functional>

#include "engine/training/trial.hpp"

namespace leaper::training {

/// SPSA: in each pair of games every number is a step higher for one side and a step lower for the
/// other, and then moves a little towards the winner's. The result depends on the seed alone.
Tuning tune(const TrialSettings& settings, const PairPlayer& play,
            const std::function<void(std::uint64_t games, const Tuning& so_far)>& on_progress = {});

}  // namespace leaper::training
