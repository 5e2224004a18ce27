#pragma once

// Only how pieces move and who captures whom decides an endgame. Materials that agree in that,
// under whatever rules and with either colour, share one table.

#include <cstdint>
#include <cstdlib>
#include <string>

#include "engine/board/rules.hpp"
#include "tablebase/index/material.hpp"

namespace leaper::tb {

/// The square of each piece of a table, in the table's order.
using Placement = std::array<Square, kMaxPieces>;

/// A position as its table sees it.
struct TablePosition {
  Placement squares{};
  Color side_to_move = Color::white;
};

/// Which real piece plays each part in a table. Rats come first.
struct Lineup {
  std::array<Piece, kMaxPieces> pieces{};
  int count = 0;
  bool flipped = false;  ///< The real Black is the table's White, and the board is turned round.

  // Without branches, which a probe could not predict.
  Color table_color(Color real) const { return static_cast<Color>(index_of(real) ^ int{flipped}); }
  Square table_square(Square real) const {
    return static_cast<Square>(std::abs(int{flipped} * (kSquareCount - 1) - index_of(real)));
  }

  TablePosition to_table(const Position& position) const {
    TablePosition seen{.side_to_move = table_color(position.side_to_move())};
    for (int i = 0; i < count; ++i) seen.squares[i] = table_square(position.square_of(pieces[i]));
    return seen;
  }

  Position from_table(const TablePosition& seen) const {
    Position position;
    for (int i = 0; i < count; ++i) position.put(pieces[i], table_square(seen.squares[i]));
    position.set_side_to_move(table_color(seen.side_to_move));
    return position;
  }
};

/// All that a table's values depend on, as bytes. Files hold it, so the encoding is fixed.
using Signature = std::string;

/// A 48-bit hash of a signature, which is part of a file's name.
enum class TableId : std::uint64_t {};

struct Classification {
  Lineup lineup;
  Signature signature;
};

Classification classify(const Rules& rules, Material material);

TableId id_of(const Signature& signature);

}  // namespace leaper::tb
