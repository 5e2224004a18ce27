#pragma once

// A defence that is too large to list step by step: the positions that a side keeps the game in.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/board/position.hpp"
#include "engine/support/bytes.hpp"

namespace leaper::proof {

/// Where each of the defender's animals stands, or Square::none.
using Formation = std::array<Square, kAnimalCount>;

Formation formation_of(const Position& position, Color side);

/// A board with only those pieces. Throws Malformed if they cannot stand so.
Position position_of(const Formation& formation, Color side);

/// Positions with the attacker to move, as one bit for each placement of its pieces in each of the
/// defender's formations. A piece on Square::none is captured.
///
/// The attacker's first animal is the column piece, whose square is a bit in a row. The squares of
/// the others are the digits, lowest first, of the row's number.
struct Region {
  static constexpr int kFewestAttackers = 2;
  static constexpr int kMostAttackers = 4;
  static constexpr int kDigitBits = 6;

  /// The square of the attacker's `nth` animal, from 1, in a row.
  static Square square_in(std::size_t row, int nth) {
    return static_cast<Square>(row >> kDigitBits * (nth - 1) & index_of(Square::none));
  }

  /// The row in which that animal stands on `square` instead.
  static std::size_t moved(std::size_t row, int nth, Square square) {
    const std::size_t change = index_of(square_in(row, nth)) ^ index_of(square);
    return row ^ change << kDigitBits * (nth - 1);
  }

  std::size_t rows_per_formation() const {
    return std::size_t{1} << kDigitBits * (std::popcount(attackers) - 1);
  }

  std::span<const Bitboard> rows_of(std::size_t formation) const {
    return std::span(rows).subspan(formation * rows_per_formation(), rows_per_formation());
  }

  std::optional<std::size_t> find(const Formation& formation) const;

  /// The attacker is the side to move.
  bool holds(const Position& position) const;

  std::size_t bytes() const { return rows.size() * sizeof(Bitboard); }

  bool operator==(const Region&) const = default;

  AnimalSet attackers = 0;
  std::vector<Formation> formations{};  ///< In rising order.
  std::vector<Bitboard> rows{};
};

/// A byte. Throws Malformed for a square past `last`.
Square take_square(ByteReader& in, Square last);

void put_region(std::string& out, const Region& region);

/// Throws Malformed.
Region take_region(ByteReader& in);

}  // namespace leaper::proof
