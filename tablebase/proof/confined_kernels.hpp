#pragma once

// The inner loops of ConfinedGame, in vector code for the processor at hand.

#include <span>

#include "tablebase/index/layout.hpp"

namespace leaper::proof {

/// A set of a plane's eight cache lines. Late in a solve few of them change, and it mostly waits
/// for memory.
using Lines = std::uint8_t;

inline constexpr Lines kAllLines = 0xff;
inline constexpr int kRowsPerLine = 8;

/// A move of the defender, from one plane into another.
struct Escape {
  const tb::Plane* target;
  Bitboard columns;       ///< Where the column piece is not in its way.
  Bitboard takes_column;  ///< Where it lands, if it could capture the column piece there.

  /// The cells of a row from which it leads into `row`.
  Bitboard into(Bitboard row) const {
    return (row & columns) | (contains(row, Square::none) ? takes_column : 0);
  }
};

/// Sets `stuck` to the cells of `open`, in those lines, from which no escape leads into its target.
/// Returns whether there are any.
bool find_stuck(const tb::Plane& open, Lines lines, std::span<const Escape> escapes,
                tb::Plane& stuck);

/// Sets `origins` to the cells from which a step of the row or the column piece leads into `cells`.
/// It reads a line before and a line after `cells`, and ignores them.
void find_step_origins(const tb::Plane& cells, tb::Plane& origins);

/// Takes those columns of `cells` out of `set`, and returns the lines that changed.
Lines remove_cells(const tb::Plane& cells, Bitboard columns, tb::Plane& set);

}  // namespace leaper::proof
