#include "tablebase/index/layout.hpp"

namespace leaper::tb {
namespace {

constexpr Bitboard kFileD = kFileA << 3;
constexpr Bitboard kFilesAToD = kFileA | kFileA << 1 | kFileA << 2 | kFileD;

}  // namespace

Layout::Layout(const Lineup& lineup)
    : count_(lineup.count),
      mirrored_on_(count_ > kFirstOuterPiece ? kWholeBoard & ~kFilesAToD : 0) {
  for (int i = 0; i < count_; ++i) squares_[i] = habitat_of(lineup.pieces[i]) & ~kDens;
  for (int i = kFirstOuterPiece; i < count_; ++i) {
    slots_[i] = (i == count_ - 1 ? squares_[i] & kFilesAToD : squares_[i]) | bit(Square::none);
    strides_[i] = plane_count_;
    PlaneIndex slots = 0;
    for (const Square square : squares_in(slots_[i])) slot_squares_[i][slots++] = square;
    plane_count_ *= slots;
  }
}

Placement Layout::placement_of(Cell cell) const {
  Placement squares{cell.column, cell.row};
  for (int i = count_ - 1; i >= kFirstOuterPiece; --i) {
    squares[i] = slot_squares_[i][cell.plane / strides_[i]];
    cell.plane %= strides_[i];
  }
  return squares;
}

Layout::Extent Layout::extent_with_captured(PlaneIndex plane) const {
  const Placement squares = placement_of({plane});
  Bitboard taken = 0;
  for (int i = kFirstOuterPiece; i < count_; ++i) {
    if (contains(taken, squares[i])) return {};
    taken |= bit(squares[i]) & kWholeBoard;
  }
  return {(squares_[kRowPiece] & ~taken) | bit(Square::none),
          (squares_[kColumnPiece] & ~taken) | bit(Square::none)};
}

Layout::Extent Layout::extent(PlaneIndex plane) const {
  const Placement squares = placement_of({plane});
  Bitboard taken = 0;
  for (int i = kFirstOuterPiece; i < count_; ++i) {
    if (squares[i] == Square::none || contains(taken, squares[i])) return {};
    taken |= bit(squares[i]);
  }
  return {squares_[kRowPiece] & ~taken, squares_[kColumnPiece] & ~taken};
}

bool Layout::holds(Cell cell) const {
  if (cell.plane >= plane_count_) return false;
  const Extent cells = extent(cell.plane);
  return contains(cells.rows, cell.row) && contains(cells.columns_in(cell.row), cell.column);
}

int Layout::weight(PlaneIndex plane) const {
  if (count_ == kFirstOuterPiece) return 1;
  const int last = count_ - 1;
  return contains(kFileD, slot_squares_[last][plane / strides_[last]]) ? 1 : 2;
}

std::uint64_t Layout::cell_count() const {
  // The outer pieces, the last one first, and then the row and the column, each take a square that
  // the next could have had: no piece's squares are fewer than those of the one after it.
  std::uint64_t cells = 1;
  for (int i = count_ - 1, placed = 0; i >= 0; --i, ++placed) {
    const Bitboard choices = i >= kFirstOuterPiece ? slots_[i] & kWholeBoard : squares_[i];
    cells *= std::popcount(choices) - placed;
  }
  return cells;
}

}  // namespace leaper::tb
