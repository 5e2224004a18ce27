#pragma once

#include <bit>
#include <cstdint>

#include "engine/board/types.hpp"

namespace leaper {

/// A set of squares, one bit each. Bit 63, which is Square::none, is never part of the board.
using Bitboard = std::uint64_t;

constexpr Bitboard bit(Square square) { return Bitboard{1} << index_of(square); }
constexpr bool contains(Bitboard set, Square square) { return (set >> index_of(square) & 1) != 0; }
constexpr Square lowest_square(Bitboard set) { return static_cast<Square>(std::countr_zero(set)); }

inline constexpr Bitboard kWholeBoard = bit(Square::none) - 1;
inline constexpr Bitboard kFileA = kWholeBoard / 127;
inline constexpr Bitboard kFileG = kFileA << (kFileCount - 1);

constexpr Bitboard north(Bitboard set) { return set << kFileCount & kWholeBoard; }
constexpr Bitboard south(Bitboard set) { return set >> kFileCount; }
constexpr Bitboard east(Bitboard set) { return (set & ~kFileG) << 1; }
constexpr Bitboard west(Bitboard set) { return (set & ~kFileA) >> 1; }

/// Every square that is one step from a square of the set.
constexpr Bitboard neighbours(Bitboard set) {
  return north(set) | south(set) | east(set) | west(set);
}

/// The members of a bit set, lowest first, for use in a range-for.
template <typename Element>
class BitRange {
 public:
  constexpr explicit BitRange(std::uint64_t bits) : bits_(bits) {}

  constexpr BitRange begin() const { return *this; }
  static constexpr BitRange end() { return BitRange(0); }
  constexpr Element operator*() const { return static_cast<Element>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  constexpr bool operator==(const BitRange&) const = default;

 private:
  std::uint64_t bits_;
};

constexpr BitRange<Square> squares_in(Bitboard set) { return BitRange<Square>(set); }

/// A set of animals, one bit each.
using AnimalSet = std::uint8_t;

constexpr AnimalSet bit(Animal animal) { return static_cast<AnimalSet>(1U << index_of(animal)); }
constexpr bool contains(AnimalSet set, Animal animal) { return (set >> index_of(animal) & 1) != 0; }
constexpr BitRange<Animal> animals_in(AnimalSet set) { return BitRange<Animal>(set); }

}  // namespace leaper
