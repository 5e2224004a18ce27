#pragma once

#include <array>
#include <cstdint>

#include "engine/board/types.hpp"

namespace leaper {

/// A hash of the pieces and the side to move: the exclusive or of one number for each.
using Key = std::uint64_t;

/// The n-th output of the SplitMix64 generator.
constexpr std::uint64_t split_mix(std::uint64_t n) {
  std::uint64_t z = (n + 1) * 0x9E3779B97F4A7C15;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

namespace detail {

inline constexpr auto kPieceKeys = [] {
  std::array<Key, kPieceCount * 64> keys{};
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = split_mix(i);
  return keys;
}();

}  // namespace detail

inline constexpr Key kBlackToMoveKey = split_mix(detail::kPieceKeys.size());

constexpr Key piece_key(Piece piece, Square square) {
  return detail::kPieceKeys[index_of(piece) * 64 + index_of(square)];
}

}  // namespace leaper
