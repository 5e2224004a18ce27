#pragma once

// A third of a plane: the rows in which the row piece stands on ranks 1 to 3, 4 to 6, or 7 to 9.
// A probe decodes and keeps no more than that.

#include <algorithm>

#include "tablebase/index/values.hpp"

namespace leaper::tb {

inline constexpr int kBandsPerPlane = 3;
inline constexpr int kRowsPerBand = kSquareCount / kBandsPerPlane;

constexpr int band_of(Square row) { return index_of(row) / kRowsPerBand; }

constexpr Bitboard rows_of_band(int band) {
  return ((Bitboard{1} << kRowsPerBand) - 1) << (band * kRowsPerBand);
}

struct BandResults {
  static BandResults of(const PlaneResults& plane, int band) {
    BandResults part;
    for (int row = 0; row < kRowsPerBand; ++row) {
      const int in_plane = band * kRowsPerBand + row;
      part.rows[row] = {plane.wins.rows[in_plane], plane.losses.rows[in_plane]};
    }
    return part;
  }

  struct Row {
    Bitboard wins;
    Bitboard losses;
  };

  const Row& operator[](Square row) const { return rows[index_of(row) % kRowsPerBand]; }

  Wdl at(Cell cell) const {
    const auto [wins, losses] = (*this)[cell.row];
    return static_cast<Wdl>(int{contains(wins, cell.column)} - int{contains(losses, cell.column)});
  }

  std::array<Row, kRowsPerBand> rows;
};

struct BandValues {
  static constexpr int kCells = kRowsPerBand * kPlaneSide;

  static BandValues of(const PlaneValues& plane, int band) {
    BandValues part;
    std::copy_n(&plane.codes[band * kCells], kCells, part.codes.begin());
    return part;
  }

  EndgameValue at(Cell cell) const { return decode_value(codes[cell.offset() % kCells]); }

  std::array<ValueCode, kCells> codes;
};

}  // namespace leaper::tb
