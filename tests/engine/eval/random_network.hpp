#pragma once

#include "engine/eval/network/network.hpp"
#include "engine/support/random.hpp"

namespace leaper::testing {

/// Its input weights reach `spread` either way, and its output weights their limit.
inline network::Network random_network(int width, int spread, std::uint64_t seed) {
  Random random(seed);
  network::Network made(width);
  for (auto& weight : made.input_weights) {
    weight = static_cast<std::int16_t>(random.between(-spread, spread));
  }
  for (auto& weight : made.output_weights) {
    weight = static_cast<std::int16_t>(
        random.between(-network::kLargestOutputWeight, network::kLargestOutputWeight));
  }
  for (auto& bias : made.output_biases)
    bias = random.between(-network::kLogitOne, network::kLogitOne);
  return made;
}

}  // namespace leaper::testing
