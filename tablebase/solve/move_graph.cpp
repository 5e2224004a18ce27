#include "tablebase/solve/move_graph.hpp"

#include <algorithm>
#include <numeric>

namespace leaper::tb {
namespace {

/// A step or a leap on an empty board.
struct Stride {
  Square from;
  Square to;
  Bitboard water;  ///< What is leapt over.

  int offset() const { return index_of(to) - index_of(from); }
};

template <typename MoveKind>
MoveKind& move_with_offset(std::vector<MoveKind>& moves, int offset) {
  const auto found = std::ranges::find(moves, offset, &MoveKind::offset);
  return found != moves.end() ? *found : moves.emplace_back(MoveKind{.offset = offset});
}

class GraphBuilder {
 public:
  GraphBuilder(const Rules& rules, const TableSpec& table, Color mover)
      : rules_(rules), lineup_(table.lineup), layout_(table.layout), mover_(mover) {}

  MoveGraph build() && {
    if (moves(kColumnPiece)) add_column_moves();
    if (moves(kRowPiece)) add_row_moves();
    for (int piece = kFirstOuterPiece; piece < lineup_.count; ++piece) {
      if (moves(piece)) {
        add_outer_moves(piece);
      } else {
        add_inner_captures(piece);
      }
    }
    for (PlaneIndex plane = 0; plane < layout_.plane_count(); ++plane) add_edges(plane);
    graph_.edges.items.shrink_to_fit();
    add_sources();
    return std::move(graph_);
  }

 private:
  struct OuterStride {
    Stride stride;
    std::uint16_t move;
  };

  bool moves(int piece) const { return color_of(lineup_.pieces[piece]) == mover_; }
  Bitboard next_to_den() const { return traps_of(~mover_); }

  std::vector<Stride> strides_of(int piece) const {
    const Piece real = lineup_.pieces[piece];
    std::vector<Stride> strides;
    for (const Square from : squares_in(layout_.squares_of(piece))) {
      for (const Square to : squares_in(steps_from(real, from) & ~kDens)) {
        strides.push_back({from, to, 0});
      }
      if (!contains(rules_.leap_origins(animal_of(real)), from)) continue;
      for (const Leap& leap : leaps_from(from)) {
        if (leap.landing) strides.push_back({from, lowest_square(leap.landing), leap.water});
      }
    }
    return strides;
  }

  /// The squares of the row or column piece, captured too, on which it lets a stride pass.
  Bitboard clear_of(int inner, const Stride& stride) const {
    return ~(moves(inner) ? stride.water & rules_.own_rat_blocks_on() : stride.water);
  }

  bool takes(int attacker, const Stride& stride, int victim) const {
    return moves(attacker) && !moves(victim) &&
           rules_.captures(lineup_.pieces[attacker], stride.from, animal_of(lineup_.pieces[victim]),
                           stride.to);
  }

  /// If the column piece leaps there is no rat, since rats come first, so nothing blocks it.
  void add_column_moves() {
    for (const Stride& stride : strides_of(kColumnPiece)) {
      move_with_offset(graph_.column_moves, stride.offset()).from |= bit(stride.from);
      if (takes(kColumnPiece, stride, kRowPiece)) {
        graph_.column_takes_row[stride.to] |= bit(stride.from);
      }
    }
    for (Bitboard& row : graph_.enters_den.rows) row |= next_to_den();
  }

  void add_row_moves() {
    for (const Stride& stride : strides_of(kRowPiece)) {
      RowMove& move = move_with_offset(graph_.row_moves, stride.offset());
      move.allowed[stride.from] = clear_of(kColumnPiece, stride);
      if (takes(kRowPiece, stride, kColumnPiece)) move.captures[stride.from] = bit(stride.to);
    }
    for (const Square row : squares_in(next_to_den())) graph_.enters_den[row] = ~Bitboard{0};
  }

  void add_outer_moves(int piece) {
    for (const Stride& stride : strides_of(piece)) {
      const auto index = static_cast<std::uint16_t>(graph_.outer_moves.size());
      outer_strides_[piece][index_of(stride.from)].push_back({stride, index});
      graph_.outer_moves.push_back(
          {.rows = clear_of(kRowPiece, stride),
           .columns = clear_of(kColumnPiece, stride),
           .takes_column = takes(piece, stride, kColumnPiece) ? bit(stride.to) : 0,
           .takes_row = takes(piece, stride, kRowPiece) ? bit(stride.to) : 0});
    }
  }

  void add_inner_captures(int victim) {
    first_capture_[victim] = static_cast<int>(graph_.inner_captures.size());
    graph_.inner_captures.resize(first_capture_[victim] + kPlaneSide);
    const auto capture_at = [&](Square square) -> InnerCapture& {
      InnerCapture& capture = graph_.inner_captures[first_capture_[victim] + index_of(square)];
      capture.square = square;
      return capture;
    };
    for (const Stride& stride : strides_of(kColumnPiece)) {
      if (takes(kColumnPiece, stride, victim)) {
        capture_at(stride.to).from_columns |= bit(stride.from);
      }
    }
    for (const Stride& stride : strides_of(kRowPiece)) {
      if (takes(kRowPiece, stride, victim)) {
        capture_at(stride.to).from_rows.push_back({stride.from, clear_of(kColumnPiece, stride)});
      }
    }
  }

  void add_edge(const Placement& target, int move, bool is_inner_capture) {
    graph_.edges.items.push_back({layout_.cell_of(target).plane, static_cast<std::uint16_t>(move),
                                  is_inner_capture, layout_.needs_mirror(target)});
  }

  void add_outer_edge(Placement squares, int piece, const OuterStride& outer) {
    for (int other = kFirstOuterPiece; other < lineup_.count; ++other) {
      if (squares[other] != outer.stride.to) continue;
      if (!takes(piece, outer.stride, other)) return;
      squares[other] = Square::none;
    }
    squares[piece] = outer.stride.to;
    add_edge(squares, outer.move, false);
  }

  void add_capture_edge(Placement squares, int victim) {
    const int move = first_capture_[victim] + index_of(squares[victim]);
    if (graph_.inner_captures[move].square == Square::none) return;
    squares[victim] = Square::none;
    add_edge(squares, move, true);
  }

  void add_edges(PlaneIndex plane) {
    bool enters_den = false;
    bool has_piece = false;
    if (layout_.extent_with_captured(plane).rows != 0) {
      const Placement squares = layout_.placement_of({plane});
      for (int piece = kFirstOuterPiece; piece < lineup_.count; ++piece) {
        if (!moves(piece)) {
          add_capture_edge(squares, piece);
          continue;
        }
        has_piece |= squares[piece] != Square::none;
        enters_den |= contains(next_to_den(), squares[piece]);
        for (const OuterStride& outer : outer_strides_[piece][index_of(squares[piece])]) {
          add_outer_edge(squares, piece, outer);
        }
      }
    }
    graph_.outer_enters_den.push_back(enters_den);
    graph_.has_outer_piece.push_back(has_piece);
    graph_.edges.starts.push_back(static_cast<std::uint32_t>(graph_.edges.items.size()));
  }

  /// Reverses the edges, by a counting sort.
  void add_sources() {
    auto& [starts, items] = graph_.sources;
    starts.assign(layout_.plane_count() + 1, 0);
    for (const Edge& edge : graph_.edges.items) ++starts[edge.target];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    items.resize(graph_.edges.items.size());
    for (PlaneIndex plane = 0; plane < layout_.plane_count(); ++plane) {
      for (const Edge& edge : graph_.edges[plane]) items[--starts[edge.target]] = plane;
    }
  }

  const Rules& rules_;
  const Lineup& lineup_;
  const Layout& layout_;
  Color mover_;
  MoveGraph graph_;
  std::array<std::array<std::vector<OuterStride>, kPlaneSide>, kMaxPieces> outer_strides_;
  std::array<int, kMaxPieces> first_capture_{};
};

}  // namespace

MoveGraph build_move_graph(const Rules& rules, const TableSpec& table, Color mover) {
  return GraphBuilder(rules, table, mover).build();
}

}  // namespace leaper::tb
