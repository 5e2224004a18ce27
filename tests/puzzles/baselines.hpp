#pragma once

// Both puzzles as anyone would first write them: the tests' references and the benchmark's rivals.

#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "puzzles/survival/board.hpp"
#include "puzzles/walk/numbering.hpp"

namespace leaper::puzzles::baseline {

/// The chance from every square, row by row: two arrays, and a bounds check for each jump.
inline std::vector<double> survival(const Board& board, std::int64_t steps) {
  const auto jumps = board.piece.jumps();
  std::vector<double> chance(board.rows * board.cols, 1.0);
  std::vector<double> next(chance.size());
  for (std::int64_t step = 0; step < steps; ++step) {
    for (std::int64_t row = 0; row < board.rows; ++row) {
      for (std::int64_t col = 0; col < board.cols; ++col) {
        double sum = 0;
        for (const Jump jump : jumps) {
          const Square to{row + jump.across, col + jump.along};
          if (board.contains(to)) sum += chance[to.row * board.cols + to.col];
        }
        next[row * board.cols + col] = sum / 8;
      }
    }
    chance.swap(next);
  }
  return chance;
}

/// The squares that a piece visits on the spiral before it is trapped.
inline std::int64_t trapped_squares(Piece piece) {
  const auto jumps = piece.jumps();
  std::unordered_set<std::int64_t> visited{1};
  for (Point here;;) {
    std::optional<Point> best;
    std::int64_t lowest = 0;
    for (const Jump jump : jumps) {
      const Point to{here.x + jump.across, here.y + jump.along};
      const std::int64_t number = unchecked_number(Numbering::spiral, to.x, to.y);
      if ((!best || number < lowest) && !visited.contains(number)) {
        best = to;
        lowest = number;
      }
    }
    if (!best) return std::ssize(visited);
    here = *best;
    visited.insert(lowest);
  }
}

}  // namespace leaper::puzzles::baseline
