#pragma once

#include <array>

#include "engine/board/types.hpp"

namespace leaper::tb {

/// The rows, all coded before a given one, in which the row piece stands a step away. Off the board
/// another of them stands in, and for a1 it is the last row, which the codecs keep blank.
///
/// The diagonal ones predict best: a step flips the parity, which decides many endings.
struct EarlierRows {
  int west, south, south_west, south_east;
};

inline constexpr auto kEarlierRows = [] {
  std::array<EarlierRows, kSquareCount> rows{};
  rows[0] = {kSquareCount, kSquareCount, kSquareCount, kSquareCount};
  for (int row = 1; row < kSquareCount; ++row) {
    const int file = row % kFileCount;
    const int below = row - kFileCount;
    if (below < 0) {
      rows[row] = {row - 1, row - 1, row - 1, row - 1};
    } else {
      rows[row] = {file > 0 ? row - 1 : below, below, file > 0 ? below - 1 : below,
                   file < kFileCount - 1 ? below + 1 : below};
    }
  }
  return rows;
}();

}  // namespace leaper::tb
