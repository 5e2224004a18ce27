#pragma once

// A finite board, and answers for all of its squares.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "puzzles/limits.hpp"
#include "puzzles/piece.hpp"
#include "puzzles/wide_float.hpp"

namespace leaper::puzzles {

inline constexpr std::int64_t kMaxSide = 1'000'000'000;

/// Counted from 0.
struct Square {
  std::int64_t row = 0;
  std::int64_t col = 0;
};

/// A rectangle, and the piece that moves on it.
struct Board {
  std::int64_t rows = 8;
  std::int64_t cols = 8;
  Piece piece{};

  bool contains(Square square) const {
    return square.row >= 0 && square.row < rows && square.col >= 0 && square.col < cols;
  }

  // Mirror images have the same answer, so only the quarter at the origin is ever computed.
  std::int64_t quarter_rows() const { return (rows + 1) / 2; }
  std::int64_t quarter_cols() const { return (cols + 1) / 2; }
  Square fold(Square square) const {
    return {std::min(square.row, rows - 1 - square.row),
            std::min(square.col, cols - 1 - square.col)};
  }
};

/// Throws std::invalid_argument for a bad size, or a square that is not on the board.
void require_on_board(const Board& board, Square square);

/// Throws unless the board has a good size, and is small enough to be answered in full.
void require_mappable(const Board& board, const Limits& limits);

/// What the methods answer: with one value for `start`, or without it the quarter, row by row.
struct Question {
  Board board;
  std::optional<Square> start;
};

/// A value for each starting square.
class SquareMap {
 public:
  SquareMap(const Board& board, std::vector<WideFloat> quarter);

  const Board& board() const { return board_; }
  WideFloat at(Square square) const;
  WideFloat largest() const;

 private:
  Board board_;
  std::vector<WideFloat> quarter_;
};

}  // namespace leaper::puzzles
