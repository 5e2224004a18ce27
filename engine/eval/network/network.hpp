#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "engine/eval/network/inputs.hpp"
#include "engine/support/aligned_vector.hpp"

namespace leaper::network {

/// The hidden units of one view come in whole vectors.
inline constexpr int kWidthStep = 32;
inline constexpr int kMaxWidth = 256;

/// What stands for 1 in the hidden layer, and in the output weights.
inline constexpr int kHiddenOne = 255;
inline constexpr int kOutputOne = 64;

/// So that a weight times a hidden unit fits 16 bits.
inline constexpr int kLargestOutputWeight = 127;

/// What stands for 1 in the output: a hidden unit squared, times a weight.
inline constexpr int kLogitOne = kHiddenOne * kHiddenOne * kOutputOne;

/// One hidden layer of squared, clipped units, and an output that is the logit of the expected
/// score for the side to move.
struct Network {
  explicit Network(int units_per_view)
      : width(units_per_view),
        input_weights(static_cast<std::size_t>(kInputCount * width)),
        output_weights(static_cast<std::size_t>(kStageCount * 2 * width)) {}

  bool operator==(const Network&) const = default;

  int width;
  AlignedVector<std::int16_t> input_weights;   ///< By input and unit.
  AlignedVector<std::int16_t> output_weights;  ///< By stage, then mover or waiter, then unit.
  std::array<std::int32_t, kStageCount> output_biases{};
};

/// The bytes of a network file. docs/training.md has the layout.
std::string encode(const Network& network);

/// Throws Malformed.
Network decode(std::string_view file);

/// Throws std::runtime_error, which names the file and the cause.
Network load(const std::filesystem::path& path);

/// The network that Leaper comes with.
const std::shared_ptr<const Network>& built_in();

}  // namespace leaper::network
