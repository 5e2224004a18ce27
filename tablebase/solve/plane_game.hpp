#pragma once

#include <array>
#include <vector>

#include "tablebase/solve/move_graph.hpp"

namespace leaper::tb {

/// All that the solver knows of a game: its positions, as the cells of planes, and its moves.
struct PlaneGame {
  PlaneGame(const Rules& rules, const TableSpec& table, int threads);

  PlaneIndex plane_count() const { return static_cast<PlaneIndex>(extents.size()); }

  /// What a plane takes here and in an Attractor's flags, with so many outer pieces.
  static constexpr std::uint64_t bytes_per_plane(int outer_pieces) {
    return 80 + 48 * static_cast<std::uint64_t>(outer_pieces);
  }

  std::array<MoveGraph, 2> graphs;      ///< By the side to move.
  std::vector<Layout::Extent> extents;  ///< With captured pieces.
  std::array<Color, 2> inner_colors;    ///< Of the column piece and the row piece.
  bool stalemate_draws;

  /// Layout::weight(), or 0 for a plane that belongs to a smaller endgame.
  std::vector<std::uint8_t> weights;
};

}  // namespace leaper::tb
