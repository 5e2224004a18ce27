#pragma once

#include <array>
#include <memory>

#include "engine/eval/policy/policy.hpp"

namespace leaper::policy {

/// What stands for 1 in a logit.
inline constexpr int kLogitOne = 256;

/// No logit is further from zero.
inline constexpr int kLargestLogit = 16 * kLogitOne;

/// By animal and direction. Only the differences between legal moves mean anything.
using Logits = std::array<std::int16_t, kAnimalCount * kDirections>;

/// A policy, applied under one set of rules. Every instruction set gives the same numbers.
class Predictor {
 public:
  Predictor(const Rules& rules, std::shared_ptr<const Policy> policy);

  /// Leaves the logits of captured animals as they are.
  void predict(const Position& position, Logits& logits) const;

 private:
  RowBases bases_;
  std::shared_ptr<const Policy> policy_;
};

}  // namespace leaper::policy
