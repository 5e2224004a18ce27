#pragma once

#include <algorithm>
#include <array>

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"

namespace leaper {

/// Eight pieces with four directions each: a leap takes the place of a step into the water.
inline constexpr int kMaxMoves = 32;

class MoveList {
 public:
  void push_back(Move move) { moves_[size_++] = move; }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool contains(Move move) const { return std::ranges::find(*this, move) != end(); }
  Move operator[](int i) const { return moves_[i]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, kMaxMoves> moves_;
  int size_ = 0;
};

/// Whether a den has been entered or a side has no piece left.
inline bool is_decided(const Position& position) {
  return (position.occupied() & kDens) != 0 || position.occupied(Color::white) == 0 ||
         position.occupied(Color::black) == 0;
}

/// Where a piece of `color` lands by the leaps from `from` that no rat blocks.
inline Bitboard open_leaps(const Rules& rules, const Position& position, Color color, Square from) {
  const Bitboard blockers =
      position.occupied(~color) | (position.occupied(color) & rules.own_rat_blocks_on());
  Bitboard landings = 0;
  for (const Leap& leap : leaps_from(from)) landings |= (leap.water & blockers) ? 0 : leap.landing;
  return landings;
}

/// Where a piece on `from` could step or leap, whatever stands there.
inline Bitboard reach(const Rules& rules, const Position& position, Piece piece, Square from) {
  Bitboard targets = steps_from(piece, from);
  if (contains(rules.leap_origins(animal_of(piece)), from)) {
    targets |= open_leaps(rules, position, color_of(piece), from);
  }
  return targets;
}

/// Those of `targets`, all within the piece's reach, on which it captures.
inline Bitboard capturable(const Rules& rules, const Position& position, Piece piece, Square from,
                           Bitboard targets) {
  const Color enemy = ~color_of(piece);
  Bitboard victims = 0;
  for (const Square to : squares_in(targets & position.occupied(enemy))) {
    victims |= rules.captures(piece, from, position.animal_on(enemy, to), to) ? bit(to) : 0;
  }
  return victims;
}

/// Where a piece on `from` may legally go.
inline Bitboard destinations(const Rules& rules, const Position& position, Piece piece,
                             Square from) {
  const Bitboard targets = reach(rules, position, piece, from);
  return (targets & ~position.occupied()) | capturable(rules, position, piece, from, targets);
}

/// The squares of `color`'s pieces that may be next to an enemy, by a step or a leap.
inline Bitboard possible_capturers(const Rules& rules, const Position& position, Color color) {
  Bitboard squares = neighbours(position.occupied(~color));
  for (const Animal leaper : {Animal::tiger, Animal::lion}) {
    squares |= bit(position.square_of(color, leaper)) & rules.leap_origins(leaper);
  }
  return squares & position.occupied(color);
}

/// Calls `visit(Move)` for each capture of the side to move. The game must not be decided.
template <typename Visitor>
void for_each_capture(const Rules& rules, const Position& position, Visitor&& visit) {
  const Color us = position.side_to_move();
  for (const Square from : squares_in(possible_capturers(rules, position, us))) {
    const Piece piece = make_piece(us, position.animal_on(us, from));
    const Bitboard targets = reach(rules, position, piece, from);
    for (const Square to : squares_in(capturable(rules, position, piece, from, targets))) {
      visit(Move(piece, from, to));
    }
  }
}

/// Calls `visit(Move)` for each move to an empty square. The game must not be decided.
template <typename Visitor>
void for_each_quiet_move(const Rules& rules, const Position& position, Visitor&& visit) {
  const Color us = position.side_to_move();
  for (const Animal animal : animals_in(position.animals(us))) {
    const Piece piece = make_piece(us, animal);
    const Square from = position.square_of(us, animal);
    for (const Square to : squares_in(reach(rules, position, piece, from) & ~position.occupied())) {
      visit(Move(piece, from, to));
    }
  }
}

/// Whether any 16 bits are a legal move. The game must not be decided.
inline bool is_legal(const Rules& rules, const Position& position, Move move) {
  return color_of(move.piece()) == position.side_to_move() &&
         position.square_of(move.piece()) == move.from() &&
         contains(destinations(rules, position, move.piece(), move.from()), move.to());
}

/// Every legal move, captures first; none once the game is decided. Draw rules are ignored.
MoveList legal_moves(const Rules& rules, const Position& position);

/// The size of legal_moves(), without listing them.
int count_legal_moves(const Rules& rules, const Position& position);

}  // namespace leaper
