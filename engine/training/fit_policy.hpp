#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "engine/eval/policy/policy.hpp"
#include "engine/training/fit.hpp"
#include "engine/training/move_set.hpp"

namespace leaper::training {

struct PolicySettings {
  int epochs = 1;
  float rate = 0.03F;  ///< At the start; it falls to nothing by the end.
  std::uint64_t seed = 1;
  std::shared_ptr<const policy::Policy> parent{};  ///< To start from, if any.
};

/// Losses are the mean of -ln(the chosen move's probability among the quiet moves).
policy::Policy fit_policy(MoveSet& data, const PolicySettings& settings,
                          const std::function<void(const EpochReport&)>& on_epoch = {});

/// Of a policy as it is stored and played with.
double held_out_loss(const MoveSet& data, const std::shared_ptr<const policy::Policy>& policy);

}  // namespace leaper::training
