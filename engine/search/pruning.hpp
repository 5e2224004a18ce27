#pragma once

// Forward pruning and reductions: what the search skips, and what it searches less deeply.

#include <algorithm>
#include <bit>
#include <optional>

#include "engine/board/den_threats.hpp"
#include "engine/search/move_queues.hpp"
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

/// A static score at or above beta, as the node's. No search backs it, so it claims half as much.
inline Score tempered(Score estimate, Score beta) {
  return beta.is_decisive() ? estimate : Score((estimate.value() + beta.value()) / 2);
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

/// For policy pruning. Nothing if the node must try every move.
inline std::optional<Leeway> policy_leeway(const Tuning& tuning, const Rules& rules,
                                           const Node& node, int depth) {
  constexpr int kAlwaysEnough = 4 * policy::kLargestLogit;
  if (!node.is_calm || depth > tuning.unlikely_max_depth || depth < tuning.policy_min_depth) {
    return std::nullopt;
  }
  const bool is_apart = possible_capturers(rules, node.position, node.position.side_to_move()) == 0;
  const int base = std::min(
      tuning.unlikely_base + tuning.unlikely_margin * depth - tuning.unlikely_apart * int{is_apart},
      kAlwaysEnough);
  return Leeway{static_cast<std::int16_t>(base),
                static_cast<std::int16_t>(tuning.unlikely_history)};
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

/// Games are decided where enemies touch. A reduction is a ply less for each sign that the move to
/// `child` is part of a fight, and more if it shows none and no fight is on.
inline int adjusted_for_fight(const Tuning& tuning, const Rules& rules, const Node& node,
                              const Node& child, int less, int depth) {
  const Move move = child.previous;
  const Color us = node.position.side_to_move();
  const Bitboard front = neighbours(node.position.occupied(~us));
  const bool closes_in = contains(front, move.to());
  const bool threatens =
      closes_in && capturable(rules, child.position, move.piece(), move.to(),
                              reach(rules, child.position, move.piece(), move.to())) != 0;
  const bool leaps = !contains(adjacent_to(move.from()), move.to());
  const int signs =
      int{contains(front, move.from())} + int{closes_in} + int{threatens} + int{leaps};
  const bool is_apart = signs == 0 && (front & node.position.occupied(us)) == 0;

  // Pieces are slow, so a plan takes several moves of the same one.
  const Move last = node.before_that;
  const bool goes_on = last && last.piece() == move.piece() && last.from() != move.to();
  const int spared = std::min(signs + int{goes_on}, tuning.reduction_most_spared);
  return std::max(std::min(less + tuning.reduction_apart * int{is_apart}, depth - 1) - spared, 0);
}

}  // namespace leaper
