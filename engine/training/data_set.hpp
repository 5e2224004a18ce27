#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/training/samples.hpp"

namespace leaper::training {

/// One batch of games in this many is held out.
inline constexpr int kHeldOutOneIn = 40;

struct DataSet {
  float lambda;
  std::vector<Sample> training{};
  std::vector<Sample> held_out{};  ///< From other games, since a game's positions are much alike.
};

/// Throws std::runtime_error if a file is bad, or if either part would be empty.
DataSet read_data_set(std::span<const std::string> files, float lambda);

}  // namespace leaper::training
