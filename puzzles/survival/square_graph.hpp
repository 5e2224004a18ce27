#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "puzzles/control.hpp"
#include "puzzles/survival/board.hpp"

namespace leaper::puzzles {

/// The squares that a piece can reach, with all mirror images of a square merged into one node.
/// A knight on 8 x 8 has ten nodes.
struct SquareGraph {
  using Node = std::uint32_t;

  /// A node with no jumps, whose value every method keeps at zero.
  static constexpr Node kOffBoard = 0;

  std::vector<std::array<Node, 8>> jumps;  ///< Where each node's jumps land.
  std::vector<std::uint8_t> images;        ///< How many squares each node stands for.
  std::vector<Node> asked;                 ///< The nodes that answer the question, in its order.

  std::size_t size() const { return jumps.size(); }
};

/// The graph of all that lies within `depth` moves of the squares asked about. Nothing if it
/// would pass `max_nodes` or the limit on memory.
std::optional<SquareGraph> explore(const Question& question, std::int64_t depth, double max_nodes,
                                   const Control& control);

/// Throws std::length_error, saying that `what` is past the limits on work and memory.
[[noreturn]] void refuse_as_too_large(std::string_view what, const Board& board,
                                      const Limits& limits);

}  // namespace leaper::puzzles
