#pragma once

// Forward pruning and reductions: what the search skips, and what it searches less deeply.

#include <algorithm>
#include <bit>
#include <optional>

#include "engine/board/den_threats.hpp"
#include "engine/search/node.hpp"
#include "engine/search/tuning.hpp"

namespace leaper {

/// One ply, in the units of reductions.
inline constexpr int kPly = 256;

/// Whether the node stands so well that a shallow search would hardly bring it below beta.
inline bool reverse_futility(const Tuning& tuning, const Node& node, Score beta, int depth) {
  const int margin =
      tuning.static_cut_margin * depth - tuning.static_cut_improving * int{node.is_improving};
  return depth <= tuning.static_cut_max_depth && node.static_score - margin >= beta;
}

/// Whether the node stands so badly that only a capture could save it.
inline bool razoring(const Tuning& tuning, const Node& node, Score alpha, int depth) {
  return depth <= tuning.razor_max_depth && node.static_score + tuning.razor_margin * depth < alpha;
}

/// How deep to look after passing; nothing if passing is not worth a try.
inline std::optional<int> null_move_depth(const Tuning& tuning, const Node& node, Score beta,
                                          int depth) {
  const int pieces = std::popcount(node.position.occupied(node.position.side_to_move()));
  if (!node.expects_cutoff || node.static_score < beta || depth < tuning.null_move_min_depth ||
      pieces < tuning.null_move_min_pieces || !node.previous) {
    return std::nullopt;
  }
  return depth - 1 - (tuning.null_move_reduction + tuning.null_move_per_depth * depth) / kPly;
}

/// Whether the quiet moves that are left come too late, or start too far behind, to matter.
inline bool are_quiet_moves_futile(const Tuning& tuning, const Node& node, Score alpha, int depth,
                                   int searched) {
  if (!node.is_calm || depth > tuning.futility_max_depth) return false;
  if (open_traps(node.position, node.position.side_to_move()) != 0) return false;
  const int sixteenths = tuning.late_move_base + tuning.late_move_scale * depth * depth;
  return searched > sixteenths >> (node.is_improving ? 4 : 5) ||
         node.static_score + tuning.futility_base + tuning.futility_margin * depth <= alpha;
}

/// Whether the policy puts a quiet move so far behind its favourite, by `unlikeliness`, that the
/// move's history cannot make up for it. A step into an enemy trap is always tried.
inline bool is_too_unlikely(const Tuning& tuning, const Node& node, Move move, int unlikeliness,
                            int history, int depth) {
  const int margin = tuning.unlikely_base + tuning.unlikely_margin * depth +
                     tuning.unlikely_history * history / 1024;
  return node.is_calm && depth <= tuning.unlikely_max_depth && unlikeliness > std::max(margin, 0) &&
         !contains(traps_of(~node.position.side_to_move()), move.to());
}

/// log2 in sixteenths, straight between powers of two: integers keep `bench` the same everywhere.
inline constexpr auto kLog2 = [] {
  std::array<int, kMaxPly + 1> table{};
  for (unsigned n = 1; n < table.size(); ++n) {
    const int whole = static_cast<int>(std::bit_width(n)) - 1;
    table[n] = 16 * (whole - 1) + static_cast<int>(16 * n >> whole);
  }
  return table;
}();

/// How much less deep to try the quiet move to `child`, which `searched` others came before.
inline int reduction(const Tuning& tuning, const Node& node, const Node& child, int history,
                     int depth, int searched) {
  constexpr int kLargestGain = 150;
  const int gain =
      std::clamp(-child.evaluation.score - node.evaluation.score, -kLargestGain, kLargestGain);

  int amount = tuning.reduction_base + tuning.reduction_scale * kLog2[std::min(depth, kMaxPly)] *
                                           kLog2[searched + 1] / kPly;
  amount -= tuning.reduction_history * history / 1024;
  amount -= tuning.reduction_gain * gain / 16;
  return std::clamp(amount / kPly, 0, depth - 1);
}

}  // namespace leaper
