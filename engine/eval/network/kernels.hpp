#pragma once

// The network's inner loop, for each instruction set. All give the same bits.

#include <cstdint>

#include "engine/eval/network/inputs.hpp"

namespace leaper::network {

/// The rows of weights that a move adds to the hidden layer and takes from it.
struct Change {
  const Views* added;
  const Views* removed;
  const Views* captured;  ///< Null for a quiet move.
};

struct Layers {
  int width;
  const std::int16_t* input_weights;
  std::array<const std::int16_t*, 2> output_weights;  ///< For White's views, and for Black's.
};

/// Writes the four views' sums after a change, and returns the output without its bias. Sums wrap
/// around, so that not even an absurd network tells one kernel from another.
using Kernel = std::int32_t (*)(const Layers& layers, const Change& change,
                                const std::int16_t* before, std::int16_t* after);

/// Plain C++.
std::int32_t scalar_kernel(const Layers& layers, const Change& change, const std::int16_t* before,
                           std::int16_t* after);

/// The one with the widest vectors that this processor has.
Kernel best_kernel();

}  // namespace leaper::network
