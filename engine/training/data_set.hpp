#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/training/samples.hpp"

namespace leaper::training {

/// One batch of games in this many is held out.
inline constexpr int kHeldOutOneIn = 40;

/// By a batch's number, so that a game is held out of every fit that reads it.
constexpr bool is_held_out(std::uint64_t batch) { return batch % kHeldOutOneIn == 1; }

/// Throws std::runtime_error if either count of positions is zero.
void require_both_parts(std::size_t training, std::size_t held_out);

struct DataSet {
  float lambda;
  std::vector<Sample> training{};
  std::vector<Sample> held_out{};  ///< From other games, since a game's positions are much alike.
};

/// Throws std::runtime_error if a file is bad, or if either part would be empty.
DataSet read_data_set(std::span<const std::string> files, float lambda);

}  // namespace leaper::training
