#pragma once

// What the policy learns from.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"

namespace leaper::training {

/// A position, and the quiet move that the search chose in it.
struct MoveSample {
  Position position;
  Move move;
  std::uint16_t rules;  ///< An index into MoveSet::rules.
};

struct MoveSet {
  std::vector<Rules> rules{};
  std::vector<MoveSample> training{};
  std::vector<MoveSample> held_out{};  ///< From the same games as a network's.
};

/// Throws std::runtime_error if a file is bad, or if either part would be empty.
MoveSet read_move_set(std::span<const std::string> files);

}  // namespace leaper::training
