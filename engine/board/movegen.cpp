#include "engine/board/movegen.hpp"

namespace leaper {

MoveList legal_moves(const Rules& rules, const Position& position) {
  MoveList moves;
  if (is_decided(position)) return moves;
  const auto add = [&](Move move) { moves.push_back(move); };
  for_each_capture(rules, position, add);
  for_each_quiet_move(rules, position, add);
  return moves;
}

int count_legal_moves(const Rules& rules, const Position& position) {
  if (is_decided(position)) return 0;
  const Color us = position.side_to_move();
  const Bitboard empty = ~position.occupied();

  // Steps onto land are counted for all pieces at once, one direction at a time.
  const Bitboard ours = position.occupied(us);
  const Bitboard free_land = empty & kLand & ~bit(den_of(us));
  int count = std::popcount(north(ours) & free_land) + std::popcount(south(ours) & free_land) +
              std::popcount(east(ours) & free_land) + std::popcount(west(ours) & free_land);
  count += std::popcount(adjacent_to(position.square_of(us, Animal::rat)) & kWater & empty);

  for (const Animal leaper : {Animal::tiger, Animal::lion}) {
    const Square from = position.square_of(us, leaper);
    if (contains(rules.leap_origins(leaper), from)) {
      count += std::popcount(open_leaps(rules, position, us, from) & empty);
    }
  }
  for_each_capture(rules, position, [&](Move) { ++count; });
  return count;
}

}  // namespace leaper
