#pragma once

// The map: rivers, traps and dens, and the steps and leaps that they allow under any rules.

#include <array>

#include "engine/board/bitboard.hpp"

namespace leaper {

inline constexpr Bitboard kWater = [] {
  Bitboard water = 0;
  for (const int rank : {3, 4, 5}) {
    for (const int file : {1, 2, 4, 5}) water |= bit(make_square(file, rank));
  }
  return water;
}();
inline constexpr Bitboard kLand = kWholeBoard & ~kWater;

/// The den that `owner` defends.
constexpr Square den_of(Color owner) {
  return owner == Color::white ? make_square(3, 0) : make_square(3, kRankCount - 1);
}
inline constexpr Bitboard kDens = bit(den_of(Color::white)) | bit(den_of(Color::black));

/// The three traps around the den that `owner` defends.
constexpr Bitboard traps_of(Color owner) {
  constexpr std::array kTraps = {neighbours(bit(den_of(Color::white))),
                                 neighbours(bit(den_of(Color::black)))};
  return kTraps[index_of(owner)];
}

/// The squares on which a piece may stand.
constexpr Bitboard habitat_of(Piece piece) {
  return (animal_of(piece) == Animal::rat ? kWholeBoard : kLand) & ~bit(den_of(color_of(piece)));
}

/// What a square means for a capture. A den counts as ground.
enum class Terrain : std::uint8_t { ground, water, white_trap, black_trap };

inline constexpr int kTerrainCount = 4;

/// A jump over a river. Both sets are empty where there is none.
struct Leap {
  Bitboard landing = 0;
  Bitboard water = 0;
};

namespace detail {

inline constexpr auto kTerrain = [] {
  std::array<Terrain, 64> terrain{};
  for (const Square square : squares_in(kWater)) terrain[index_of(square)] = Terrain::water;
  for (const Square square : squares_in(traps_of(Color::white))) {
    terrain[index_of(square)] = Terrain::white_trap;
  }
  for (const Square square : squares_in(traps_of(Color::black))) {
    terrain[index_of(square)] = Terrain::black_trap;
  }
  return terrain;
}();

inline constexpr auto kAdjacent = [] {
  std::array<Bitboard, 64> adjacent{};
  for (const Square square : kSquares) adjacent[index_of(square)] = neighbours(bit(square));
  return adjacent;
}();

inline constexpr auto kHabitat = [] {
  std::array<Bitboard, kPieceCount> habitat{};
  for (int piece = 0; piece < kPieceCount; ++piece) {
    habitat[piece] = habitat_of(static_cast<Piece>(piece));
  }
  return habitat;
}();

inline constexpr auto kLeaps = [] {
  std::array<std::array<Leap, 2>, 64> leaps{};
  for (const Square from : squares_in(kLand)) {
    int count = 0;
    for (const auto step : {north, south, east, west}) {
      Leap leap{.landing = step(bit(from))};
      for (; leap.landing & kWater; leap.landing = step(leap.landing)) leap.water |= leap.landing;
      if (leap.water) leaps[index_of(from)][count++] = leap;
    }
  }
  return leaps;
}();

}  // namespace detail

constexpr Terrain terrain_of(Square square) { return detail::kTerrain[index_of(square)]; }

/// The squares beside `square`; none for Square::none.
constexpr Bitboard adjacent_to(Square square) { return detail::kAdjacent[index_of(square)]; }

/// Where a piece can step on an empty board.
constexpr Bitboard steps_from(Piece piece, Square from) {
  return adjacent_to(from) & detail::kHabitat[index_of(piece)];
}

/// The leaps that start on a square. Only the squares between the rivers have two.
constexpr const std::array<Leap, 2>& leaps_from(Square from) {
  return detail::kLeaps[index_of(from)];
}

/// The water that a move passes over; none for a step.
constexpr Bitboard leapt_over(Square from, Square to) {
  const auto& [first, second] = leaps_from(from);
  return (first.landing == bit(to) ? first.water : 0) |
         (second.landing == bit(to) ? second.water : 0);
}

/// The squares from which a leap runs along a file, and along a rank. No square has both.
inline constexpr Bitboard kFileLeapOrigins = (north(kWater) | south(kWater)) & kLand;
inline constexpr Bitboard kRankLeapOrigins = (east(kWater) | west(kWater)) & kLand;

}  // namespace leaper
