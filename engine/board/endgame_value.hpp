#pragma once

#include <cstdint>

namespace leaper {

/// The result of perfect play for the side to move, repetition and the move limit ignored.
enum class Wdl : std::int8_t { loss = -1, draw = 0, win = 1 };

constexpr Wdl operator-(Wdl wdl) { return static_cast<Wdl>(-static_cast<int>(wdl)); }

/// A result with its distance: the winner hurries and the loser delays.
struct EndgameValue {
  Wdl wdl = Wdl::draw;
  int plies = 0;  ///< To the end of the game; 0 in a draw.

  /// The value, for the side that made it, of the move that led here.
  constexpr EndgameValue one_ply_earlier() const {
    return {-wdl, wdl == Wdl::draw ? 0 : plies + 1};
  }

  constexpr bool is_better_than(const EndgameValue& other) const {
    if (wdl != other.wdl) return wdl > other.wdl;
    return wdl == Wdl::win ? plies < other.plies : plies > other.plies;
  }

  constexpr bool operator==(const EndgameValue&) const = default;
};

}  // namespace leaper
