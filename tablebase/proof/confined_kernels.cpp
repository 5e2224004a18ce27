#include "tablebase/proof/confined_kernels.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tablebase/proof/confined_kernels.cpp"
#define HWY_DISABLED_TARGETS HWY_SSSE3
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace leaper::proof::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using RowTag = hn::CappedTag<std::uint64_t, kRowsPerLine>;
using Rows = hn::Vec<RowTag>;
constexpr RowTag kRows;

HWY_INLINE bool has_any(Rows rows) { return !hn::AllTrue(kRows, hn::Eq(rows, hn::Zero(kRows))); }

HWY_INLINE Rows escaping(const Escape& escape, std::size_t row) {
  const hn::RebindToSigned<RowTag> with_sign;
  const Rows to = hn::Load(kRows, &escape.target->rows[row]);
  const Rows if_captured = hn::BitCast(kRows, hn::BroadcastSignBit(hn::BitCast(with_sign, to)));
  return hn::OrAnd(hn::And(to, hn::Set(kRows, escape.columns)), if_captured,
                   hn::Set(kRows, escape.takes_column));
}

bool find_stuck(const tb::Plane& open, Lines lines, std::span<const Escape> escapes,
                tb::Plane& stuck) {
  for (std::size_t row = 0; row < tb::kPlaneSide; row += hn::Lanes(kRows)) {
    hn::Store(hn::Zero(kRows), kRows, &stuck.rows[row]);
  }
  Rows any = hn::Zero(kRows);
  for (const std::size_t line : BitRange<std::size_t>(lines)) {
    for (std::size_t i = 0; i < kRowsPerLine; i += hn::Lanes(kRows)) {
      const std::size_t row = line * kRowsPerLine + i;
      Rows cells = hn::Load(kRows, &open.rows[row]);
      for (const Escape& escape : escapes) cells = hn::AndNot(escaping(escape, row), cells);
      hn::Store(cells, kRows, &stuck.rows[row]);
      any = hn::Or(any, cells);
    }
  }
  return has_any(any);
}

/// Whole rows, for the squares of a set.
constexpr tb::Plane rows_on(Bitboard squares) {
  tb::Plane plane{};
  for (const Square square : squares_in(squares)) plane.rows[index_of(square)] = ~Bitboard{0};
  return plane;
}

void find_step_origins(const tb::Plane& cells, tb::Plane& origins) {
  static constexpr tb::Plane kHasWest = rows_on(kWholeBoard & ~kFileA);
  static constexpr tb::Plane kHasEast = rows_on(kWholeBoard & ~kFileG);
  static constexpr tb::Plane kHasSouth = rows_on(north(kWholeBoard));
  static constexpr tb::Plane kHasNorth = rows_on(south(kWholeBoard));
  for (std::size_t row = 0; row < tb::kPlaneSide; row += hn::Lanes(kRows)) {
    const Bitboard* const here = reinterpret_cast<const Bitboard*>(&cells) + row;
    const auto columns = [&](Bitboard mask) HWY_ATTR {
      return hn::And(hn::Load(kRows, here), hn::Set(kRows, mask));
    };
    const auto rows = [&](int offset, const tb::Plane& mask) HWY_ATTR {
      return hn::And(hn::LoadU(kRows, here + offset), hn::Load(kRows, &mask.rows[row]));
    };
    Rows from = hn::Or(hn::ShiftLeft<1>(columns(kWholeBoard & ~kFileG)),
                       hn::ShiftRight<1>(columns(kWholeBoard & ~kFileA)));
    from = hn::Or(from, hn::Or(hn::ShiftLeft<kFileCount>(columns(south(kWholeBoard))),
                               hn::ShiftRight<kFileCount>(columns(kWholeBoard))));
    from = hn::Or(from, hn::Or(rows(-1, kHasWest), rows(1, kHasEast)));
    from = hn::Or(from, hn::Or(rows(-kFileCount, kHasSouth), rows(kFileCount, kHasNorth)));
    hn::Store(from, kRows, &origins.rows[row]);
  }
}

Lines remove_cells(const tb::Plane& cells, Bitboard columns, tb::Plane& set) {
  unsigned changed = 0;
  for (std::size_t row = 0; row < tb::kPlaneSide; row += hn::Lanes(kRows)) {
    const Rows unwanted = hn::And(hn::Load(kRows, &cells.rows[row]), hn::Set(kRows, columns));
    if (!has_any(unwanted)) continue;  // Leaves the line unread.
    const Rows before = hn::Load(kRows, &set.rows[row]);
    hn::Store(hn::AndNot(unwanted, before), kRows, &set.rows[row]);
    changed |= unsigned{has_any(hn::And(before, unwanted))} << row / kRowsPerLine;
  }
  return static_cast<Lines>(changed);
}

}  // namespace
}  // namespace leaper::proof::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leaper::proof {

HWY_EXPORT(find_stuck);
HWY_EXPORT(find_step_origins);
HWY_EXPORT(remove_cells);

bool find_stuck(const tb::Plane& open, Lines lines, std::span<const Escape> escapes,
                tb::Plane& stuck) {
  return HWY_DYNAMIC_DISPATCH(find_stuck)(open, lines, escapes, stuck);
}

void find_step_origins(const tb::Plane& cells, tb::Plane& origins) {
  HWY_DYNAMIC_DISPATCH(find_step_origins)(cells, origins);
}

Lines remove_cells(const tb::Plane& cells, Bitboard columns, tb::Plane& set) {
  return HWY_DYNAMIC_DISPATCH(remove_cells)(cells, columns, set);
}

}  // namespace leaper::proof
#endif
