#include "tablebase/solve/plane_game.hpp"

#include "engine/system/parallel.hpp"

namespace leaper::tb {

PlaneGame::PlaneGame(const Rules& rules, const TableSpec& table, int threads)
    : extents(table.layout.plane_count()),
      inner_colors{color_of(table.lineup.pieces[kColumnPiece]),
                   color_of(table.lineup.pieces[kRowPiece])},
      stalemate_draws(!rules.has(Switch::stalemate_loses)),
      weights(table.layout.plane_count()) {
  for (PlaneIndex plane = 0; plane < plane_count(); ++plane) {
    extents[plane] = table.layout.extent_with_captured(plane);
    if (table.layout.extent(plane).rows == 0) continue;
    weights[plane] = static_cast<std::uint8_t>(table.layout.weight(plane));
  }
  parallel_for(threads, kColors.size(),
               [&](std::size_t i) { graphs[i] = build_move_graph(rules, table, kColors[i]); });
}

}  // namespace leaper::tb
