#pragma once

// Values as tables hold them.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/board/endgame_value.hpp"
#include "tablebase/index/layout.hpp"

namespace leaper::tb {

/// 0 for a draw, and otherwise the plies plus one. A win takes an odd number of plies and a loss an
/// even number, so the distance tells the result.
using ValueCode = std::uint16_t;

constexpr EndgameValue decode_value(ValueCode code) {
  if (code == 0) return {};
  return {code % 2 == 0 ? Wdl::win : Wdl::loss, code - 1};
}

/// A code for each cell of a plane, at Cell::offset().
struct alignas(64) PlaneValues {
  std::array<ValueCode, kPlaneCells> codes;
};

/// The results in a plane. The cells of its extent that are in neither set are draws.
struct PlaneResults {
  Plane wins;
  Plane losses;

  Wdl at(Cell cell) const {
    return static_cast<Wdl>(int{contains(wins[cell.row], cell.column)} -
                            int{contains(losses[cell.row], cell.column)});
  }
};

/// What a table holds for one side to move. Mirror images are counted apart.
struct SideSummary {
  std::uint64_t positions = 0;
  std::uint64_t stalemates = 0;
  std::vector<std::uint64_t> by_plies;  ///< Wins and losses by distance, without the stalemates.
  std::optional<Cell> longest_win;

  bool operator==(const SideSummary&) const = default;
};

using Summary = std::array<SideSummary, 2>;

}  // namespace leaper::tb
