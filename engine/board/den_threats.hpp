#pragma once

// This game's check. Nothing can block a den, so a piece in an enemy trap wins unless it is taken.

#include "engine/board/position.hpp"

namespace leaper {

/// The pieces of `color` that stand in an enemy trap, one step from winning.
inline Bitboard intruders(const Position& position, Color color) {
  return position.occupied(color) & traps_of(~color);
}

/// Whether the side to move wins at once.
inline bool can_enter_den(const Position& position) {
  return intruders(position, position.side_to_move()) != 0;
}

/// Whether the side to move must capture an intruder or lose.
inline bool in_check(const Position& position) {
  return intruders(position, ~position.side_to_move()) != 0;
}

/// The empty enemy traps that `color` can step into with no defender beside them.
inline Bitboard open_traps(const Position& position, Color color) {
  const Bitboard entries = neighbours(position.occupied(color)) & traps_of(~color);
  if (entries == 0) return 0;
  return entries & ~position.occupied() & ~neighbours(position.occupied(~color));
}

}  // namespace leaper
