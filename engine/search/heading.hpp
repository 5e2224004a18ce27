#pragma once

#include <array>
#include <bit>

#include "engine/board/movegen.hpp"
#include "engine/eval/policy/inputs.hpp"

namespace leaper {

/// A move as an animal and a direction: a number below kMaxMoves, and unique within a position.
/// Pieces move slowly, so it means much the same throughout a search, and a table over it is one
/// cache line.
using Heading = int;

inline constexpr int kDirectionCount = policy::kDirections;

/// South, west, north or east.
inline int direction_of(Move move) {
  const int way = index_of(move.to()) - index_of(move.from());
  return 2 * int{way > 0} + int{way < kFileCount && way > -kFileCount};
}

inline Heading heading_of(Move move) {
  return index_of(animal_of(move.piece())) * kDirectionCount + direction_of(move);
}

/// For each direction, where a step and a leap land on a board turned so that they start at bit 0.
inline constexpr auto kLandings = [] {
  const auto at = [](int step, int leap) {
    return std::rotl(Bitboard{1}, step) | std::rotl(Bitboard{1}, leap);
  };
  return std::array{at(-kFileCount, -4 * kFileCount), at(-1, -3), at(kFileCount, 4 * kFileCount),
                    at(1, 3)};
}();

}  // namespace leaper
