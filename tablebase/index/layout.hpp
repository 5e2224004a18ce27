#pragma once

// Where a position lies in its table. The first piece's square is a column, the second's a row, and
// together they make a plane of 64 by 64 cells. The other pieces, the outer ones, pick the plane.
// They are never rats. The last of them is kept on files a to d by mirroring the whole board.
//
// Any piece may also be on Square::none, captured, so a table holds all that it can turn into.

#include <cstdint>

#include "tablebase/index/signature.hpp"

namespace leaper::tb {

inline constexpr int kColumnPiece = 0;
inline constexpr int kRowPiece = 1;
inline constexpr int kFirstOuterPiece = 2;

inline constexpr int kPlaneSide = 64;
inline constexpr int kPlaneCells = kPlaneSide * kPlaneSide;

/// A set of a plane's cells.
struct alignas(64) Plane {
  std::array<Bitboard, kPlaneSide> rows;

  Bitboard& operator[](Square row) { return rows[index_of(row)]; }
  const Bitboard& operator[](Square row) const { return rows[index_of(row)]; }
};

using PlaneIndex = std::uint32_t;

struct Cell {
  PlaneIndex plane = 0;
  Square row = Square::none;
  Square column = Square::none;

  int offset() const { return index_of(row) * kPlaneSide + index_of(column); }
  auto operator<=>(const Cell&) const = default;
};

/// Each square as it is, and mirrored. A captured piece stays captured.
inline constexpr auto kImages = [] {
  std::array<std::array<Square, kPlaneSide>, 2> images{};
  for (auto& image : images) image.back() = Square::none;
  for (const Square square : kSquares) {
    images[0][index_of(square)] = square;
    images[1][index_of(square)] = mirrored(square);
  }
  return images;
}();
inline constexpr auto kMirror = kImages[1];

class Layout {
 public:
  explicit Layout(const Lineup& lineup);

  int piece_count() const { return count_; }
  PlaneIndex plane_count() const { return plane_count_; }

  /// Where a piece can be, captured aside, in a game that goes on.
  Bitboard squares_of(int piece) const { return squares_[piece]; }

  bool needs_mirror(const Placement& squares) const {
    return contains(mirrored_on_, squares[count_ - 1]);
  }

  Cell cell_of(const Placement& squares) const {
    const auto& image = kImages[std::size_t{needs_mirror(squares)}];
    const auto square_of = [&](int piece) { return image[index_of(squares[piece])]; };
    Cell cell{0, square_of(kRowPiece), square_of(kColumnPiece)};
    for (int i = kFirstOuterPiece; i < count_; ++i) {
      const Bitboard below = bit(square_of(i)) - 1;
      cell.plane += strides_[i] * static_cast<PlaneIndex>(std::popcount(slots_[i] & below));
    }
    return cell;
  }

  Placement placement_of(Cell cell) const;

  /// The cells of a plane in which no two pieces share a square, as rows and columns: each such
  /// pair is a cell unless the two are the same square.
  struct Extent {
    Bitboard rows = 0;
    Bitboard columns = 0;

    Bitboard columns_in(Square row) const { return columns & ~(bit(row) & kWholeBoard); }
  };

  Extent extent_with_captured(PlaneIndex plane) const;

  /// Only the cells in which every piece is on the board: those that a file holds.
  Extent extent(PlaneIndex plane) const;

  /// Whether the cell lies in the extent of one of the planes.
  bool holds(Cell cell) const;

  /// The positions that one cell of the plane stands for: two, unless its mirror image is a cell.
  int weight(PlaneIndex plane) const;

  /// The cells of all planes' extents, for one side to move.
  std::uint64_t cell_count() const;

 private:
  int count_;
  PlaneIndex plane_count_ = 1;
  Bitboard mirrored_on_;  ///< The last piece's squares.
  std::array<PlaneIndex, kMaxPieces> strides_{};
  std::array<Bitboard, kMaxPieces> slots_{};  ///< What an outer piece's digit counts through.
  std::array<Bitboard, kMaxPieces> squares_{};
  std::array<std::array<Square, kPlaneSide>, kMaxPieces> slot_squares_{};
};

}  // namespace leaper::tb
