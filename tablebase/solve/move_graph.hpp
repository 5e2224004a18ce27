#pragma once

// One side's moves, as operations on whole planes. A move of the column piece shifts each row, one
// of the row piece shifts the rows, and one of an outer piece leads to another plane. A capture
// puts its victim on Square::none: the last column, the last row, or again another plane.
//
// No move is checked for landing on a friend. That leads to a cell with two pieces on one square,
// which is in no set that the solver keeps.

#include <span>
#include <vector>

#include "tablebase/index/catalog.hpp"

namespace leaper::tb {

/// The column piece goes `offset` squares on from any of `from`.
struct ColumnMove {
  int offset = 0;
  Bitboard from = 0;
};

/// The row piece goes `offset` squares on.
struct RowMove {
  int offset = 0;
  Plane allowed{};   ///< The cells from which it can.
  Plane captures{};  ///< Those in which it takes the column piece.
};

/// An outer piece goes from one square to another.
struct OuterMove {
  Bitboard rows = 0;  ///< With `columns`, the cells in which no rat is in the way.
  Bitboard columns = 0;
  Bitboard takes_column = 0;  ///< Where it lands, if it could capture the column piece there.
  Bitboard takes_row = 0;
};

/// The row or the column piece captures an outer piece on `square`.
struct InnerCapture {
  struct RowAttack {
    Square from;
    Bitboard columns;
  };

  Square square = Square::none;
  Bitboard from_columns = 0;
  std::vector<RowAttack> from_rows;
};

/// Moves that lead from one plane into another.
struct Edge {
  PlaneIndex target = 0;
  std::uint16_t move = 0;  ///< Indexes inner_captures or outer_moves.
  bool is_inner_capture = false;
  bool mirrored = false;  ///< The target plane holds the mirror images of where the moves lead.
};

/// A list for each plane, all in one array.
template <typename Item>
struct PlaneLists {
  std::vector<std::uint32_t> starts = {0};
  std::vector<Item> items;

  std::span<const Item> operator[](PlaneIndex plane) const {
    return {items.data() + starts[plane], items.data() + starts[plane + 1]};
  }
};

struct MoveGraph {
  // Within every plane.
  std::vector<ColumnMove> column_moves;
  std::vector<RowMove> row_moves;
  Plane column_takes_row{};
  Plane enters_den{};

  // Between planes.
  std::vector<OuterMove> outer_moves;
  std::vector<InnerCapture> inner_captures;
  PlaneLists<Edge> edges;
  PlaneLists<PlaneIndex> sources;  ///< The planes with an edge into this one.
  std::vector<bool> outer_enters_den;
  std::vector<bool> has_outer_piece;
};

MoveGraph build_move_graph(const Rules& rules, const TableSpec& table, Color mover);

}  // namespace leaper::tb
