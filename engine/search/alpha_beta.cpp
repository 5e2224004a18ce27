#include "engine/search/alpha_beta.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/board/den_threats.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/tuning.hpp"

namespace leaper {
namespace {

/// log2 in sixteenths, straight between powers of two: integers keep `bench` the same everywhere.
constexpr auto kLog2 = [] {
  std::array<int, kMaxPly + 1> table{};
  for (unsigned n = 1; n < table.size(); ++n) {
    const int whole = static_cast<int>(std::bit_width(n)) - 1;
    table[n] = 16 * (whole - 1) + static_cast<int>(16 * n >> whole);
  }
  return table;
}();

Bound bound_of(Score score, Score alpha, Score beta) {
  if (score >= beta) return Bound::lower;
  return score > alpha ? Bound::exact : Bound::upper;
}

}  // namespace

AlphaBeta::AlphaBeta(SearchContext& context, History& history)
    : context_(context),
      rules_(context.game.rules()),
      evaluator_(context.evaluator),
      hash_(context.hash),
      history_(history),
      draws_(context.game),
      tables_(context.request, context.time, draws_),
      is_selective_(!context.request.limits.mate),
      hash_salt_(is_selective_ ? 0 : ~Key{0}) {
  for (int ply = 0; ply <= kMaxPly; ++ply) stack_[ply].ply = ply;
  Node& root = stack_.front();
  root.position = context.game.position();
  evaluator_.start(root.position, root.eval_state);
  root.static_score = estimate(root);
  if (!context.game.moves().empty()) root.previous = context.game.moves().back();
  draws_.enter(root.position.key());
}

Score AlphaBeta::search_root(std::span<RootLine> lines, int depth, Score alpha, Score beta) {
  Node& root = stack_.front();
  may_abort_ = depth > 1;
  selective_depth_ = 0;
  Score best = -Score::infinite();
  for (int i = 0; i < std::ssize(lines) && alpha < beta; ++i) {
    RootLine& line = lines[i];
    const Move move = line.moves.front();
    const std::uint64_t nodes_before = nodes_;
    const Score score = search_move(root, move, {alpha, beta}, depth, i, Expect::pv);
    line.nodes += nodes_ - nodes_before;
    if (aborted_) break;

    best = std::max(best, score);
    if (score <= alpha) continue;
    extend_pv(root, move);
    line.moves.assign(root.pv.begin(), root.pv.begin() + root.pv_length);
    line.score = score;
    line.bound = bound_of(score, alpha, beta);
    line.depth = depth;
    line.selective_depth = selective_depth_;
    std::rotate(lines.begin(), lines.begin() + i, lines.begin() + i + 1);
    alpha = score;
  }
  may_abort_ = false;
  check_limits();
  return best;
}

Score AlphaBeta::search(Node& node, Window window, int depth, Expect expect) {
  const Position& position = node.position;
  if (depth <= 0) return quiesce(node, window);
  // An answer to check is a capture, so this extension cannot go on for ever.
  depth += int{in_check(position)};
  if (aborted_) return {};
  // Next to the horizon, searching again is quicker than waiting for an entry.
  const bool uses_hash = depth >= tuning::kHashMinDepth;
  if (uses_hash) hash_.prefetch(hash_key(node));
  if (const auto result = result_by_rule(node)) return *result;

  // Nothing here can beat a shorter mate that is already known.
  if (Score::win_in(node.ply + 1) <= window.alpha) return window.alpha;
  if (Score::loss_in(node.ply) >= window.beta) return window.beta;

  const auto verdict = probe_tables(node, depth);
  if (verdict && verdict->is_final) return verdict->score;
  if (verdict && verdict->is_cut_off_by_draw(window.alpha, window.beta)) return Score::draw();

  node.static_score = verdict ? verdict->score : estimate(node);
  node.is_calm = is_selective_ && !verdict && !in_check(position) &&
                 open_traps(position, ~position.side_to_move()) == 0;
  const bool may_prune = node.is_calm && expect != Expect::pv && !window.beta.is_decisive();
  // This comes before the hash table, so that most nodes never wait for memory.
  if (may_prune && is_far_ahead(node, window.beta, depth)) return node.static_score;

  const auto entry = uses_hash ? hash_.probe(hash_key(node)) : TranspositionTable::Entry(0);
  if (expect != Expect::pv && settles(entry, node, window, depth)) return entry.score(node.ply);
  if (may_prune && holds_after_passing(node, window.beta, depth)) return window.beta;
  // With no hash move the ordering is poor: look less deep now, and deeper if it matters.
  if (node.is_calm && !entry.move() && depth >= tuning::kNoHashMoveMinDepth) --depth;

  draws_.enter(position.key());
  const Choice best = search_moves(node, window, depth, expect, entry.move());
  draws_.leave();
  if (aborted_ || !uses_hash) return best.score;

  hash_.store(hash_key(node), best.move ? best.move : entry.move(), best.score,
              bound_of(best.score, window.alpha, window.beta), depth, node.ply);
  return best.score;
}

AlphaBeta::Choice AlphaBeta::search_moves(Node& node, Window window, int depth, Expect expect,
                                          Move hash_move) {
  const Position& position = node.position;
  MovePicker picker(rules_, position, history_, {hash_move, node.killer, node.previous});
  if (in_check(position) && !draws_.may_excuse_check(position)) picker.keep_to_evasions();
  stack_[node.ply + 1].killer = Move();

  Choice best{-Score::infinite(), Move()};
  std::array<Move, kMaxMoves> failures;
  std::size_t failure_count = 0;
  int searched = 0;
  while (const Move move = picker.next()) {
    const Score score = search_move(node, move, window, depth, searched++, expect);
    if (aborted_) return {};

    best.score = std::max(best.score, score);
    if (score > window.alpha) {
      best.move = move;
      window.alpha = score;
      if (expect == Expect::pv) extend_pv(node, move);
    } else if (!position.is_capture(move)) {
      failures[failure_count++] = move;
    }
    if (score >= window.beta) {
      learn(node, move, {failures.data(), failure_count}, depth);
      break;
    }
    if (picker.is_past_captures() && !best.score.is_loss() &&
        are_quiet_moves_futile(node, window.alpha, depth, searched)) {
      break;
    }
  }
  return searched > 0 ? best : Choice{result_without_moves(node), Move()};
}

/// The first move gets the whole window. Each later one is tested cheaply for being no better than
/// the best so far, and gets more only if it is.
inline Score AlphaBeta::search_move(const Node& node, Move move, Window window, int depth,
                                    int searched, Expect expect) {
  const Expect reply = expect == Expect::cut ? Expect::all : Expect::cut;
  Node& child = play(node, move);
  if (searched == 0) {
    return -search(child, window.for_opponent(), depth - 1, expect == Expect::pv ? expect : reply);
  }

  const Window test = window.just_above_alpha().for_opponent();
  const int less = reduction(node, move, depth, searched, expect);
  Score score = -search(child, test, depth - 1 - less, Expect::cut);
  if (score > window.alpha && less > 0) score = -search(child, test, depth - 1, reply);
  if (score > window.alpha && expect == Expect::pv) {
    score = -search(child, window.for_opponent(), depth - 1, Expect::pv);
  }
  return score;
}

/// Plays out captures and steps into unguarded traps. The first run out and the second end the
/// game, so this ends too.
Score AlphaBeta::quiesce(Node& node, Window window) {
  const Position& position = node.position;
  if (aborted_) return {};
  if (const auto result = result_by_rule(node)) return *result;
  if (const auto verdict = probe_tables(node, 0)) return verdict->score;

  const Color us = position.side_to_move();
  Score best = -Score::infinite();
  MoveQueue moves;
  if (!in_check(position)) {
    best = estimate(node);
    if (best >= window.beta) return best;
    moves.push_trap_entries(position, open_traps(position, us));
    moves.push_captures(rules_, position, kWholeBoard);
  } else if (draws_.may_excuse_check(position)) {
    for (const Move move : legal_moves(rules_, position)) moves.push(move, 0);
  } else {
    moves.push_captures(rules_, position, intruders(position, ~us));
  }

  while (const Move move = moves.pop()) {
    window.alpha = std::max(window.alpha, best);
    best = std::max(best, -quiesce(play(node, move), window.for_opponent()));
    if (best >= window.beta || aborted_) break;
  }
  return best == -Score::infinite() ? result_without_moves(node) : best;
}

/// The score of a game that is over, or will be with the next move.
inline std::optional<Score> AlphaBeta::result_by_rule(const Node& node) const {
  const Position& position = node.position;
  if (is_decided(position)) return Score::loss_in(node.ply);
  if (draws_.is_draw(position)) {
    return count_legal_moves(rules_, position) == 0 ? result_without_moves(node) : Score::draw();
  }
  if (can_enter_den(position)) return Score::win_in(node.ply + 1);
  if (node.ply == kMaxPly) return estimate(node);
  return std::nullopt;
}

/// The score of a stalemate, or of a check with no answer.
Score AlphaBeta::result_without_moves(const Node& node) const {
  if (count_legal_moves(rules_, node.position) > 0) return Score::loss_in(node.ply + 2);
  return rules_.has(Switch::stalemate_loses) ? Score::loss_in(node.ply) : Score::draw();
}

inline std::optional<TableVerdict> AlphaBeta::probe_tables(const Node& node, int depth) {
  if (!tables_.may_cover(node.position)) return std::nullopt;
  const auto verdict = tables_.probe(node.position, node.ply, depth);
  unshared_table_hits_ += std::uint64_t{verdict.has_value()};
  if (tables_.may_wait(node.position, depth)) check_limits();
  return verdict;
}

/// Whether a hash entry answers for the node.
inline bool AlphaBeta::settles(const TranspositionTable::Entry& entry, const Node& node,
                               Window window, int depth) const {
  const Score score = entry.score(node.ply);
  const Bound needed = score >= window.beta ? Bound::lower : Bound::upper;
  if (entry.depth() < depth || (index_of(entry.bound()) & index_of(needed)) == 0) return false;
  if (!score.is_mate()) return draws_.fits_move_limit(node.position, depth + 1);
  // The mate may have been proved with more moves to spare, or before a position was spent.
  return draws_.fits_move_limit(node.position, entry.score(0).mate_plies()) &&
         (draws_.spent_positions().empty() || hash_.is_from_this_search(entry));
}

inline Score AlphaBeta::estimate(const Node& node) const {
  return draws_.faded(node.eval_state.score, node.position);
}

inline bool AlphaBeta::is_improving(const Node& node) const {
  return node.ply < 2 || node.static_score > stack_[node.ply - 2].static_score;
}

/// Whether the node stands so well that a shallow search would hardly bring it below beta.
inline bool AlphaBeta::is_far_ahead(const Node& node, Score beta, int depth) const {
  const int margin = tuning::kStaticCutMargin * (depth - int{is_improving(node)});
  return depth <= tuning::kStaticCutMaxDepth && node.static_score - margin >= beta;
}

/// Null-move pruning. The caller learns only of beta, since passing is no legal way to mate.
inline bool AlphaBeta::holds_after_passing(Node& node, Score beta, int depth) {
  const int pieces = std::popcount(node.position.occupied(node.position.side_to_move()));
  if (node.static_score < beta || depth < tuning::kNullMoveMinDepth ||
      pieces < tuning::kNullMoveMinPieces || !node.previous) {
    return false;
  }
  const int shallower = depth - tuning::kNullMoveReduction - depth / tuning::kNullMoveDepthDivisor;
  return -search(pass(node), {-beta, -beta + 1}, shallower - 1, Expect::all) >= beta || aborted_;
}

/// Whether the quiet moves that are left come too late, or start too far behind, to matter.
inline bool AlphaBeta::are_quiet_moves_futile(const Node& node, Score alpha, int depth,
                                              int searched) const {
  if (!node.is_calm || depth > tuning::kFutilityMaxDepth) return false;
  if (open_traps(node.position, node.position.side_to_move()) != 0) return false;
  return searched >=
             (tuning::kLateMoveBase + depth * depth) * (is_improving(node) ? 2 : 1) / 2 + 1 ||
         node.static_score + tuning::kFutilityBase + tuning::kFutilityMargin * depth <= alpha;
}

/// How much less deep to try a move that `searched` others came before.
inline int AlphaBeta::reduction(const Node& node, Move move, int depth, int searched,
                                Expect expect) const {
  const Position& position = node.position;
  if (!is_selective_ || depth < tuning::kReductionMinDepth || position.is_capture(move)) return 0;

  constexpr int kPly = 256;
  int amount = tuning::kReductionBase + tuning::kReductionScale * kLog2[std::min(depth, kMaxPly)] *
                                            kLog2[searched + 1] / kPly;
  amount -= history_.score(node.previous, move) * kPly / tuning::kHistoryPerPly;
  if (expect == Expect::pv) amount -= kPly;
  if (expect == Expect::cut) amount += kPly;
  if (contains(neighbours(traps_of(~position.side_to_move())), move.to())) amount -= kPly;
  return std::clamp(amount / kPly, 0, depth - 2);
}

inline void AlphaBeta::learn(Node& node, Move refutation, std::span<const Move> failures,
                             int depth) {
  if (node.position.is_capture(refutation)) return;
  node.killer = refutation;
  history_.reward(node.previous, refutation, depth);
  for (const Move move : failures) history_.punish(node.previous, move, depth);
}

inline AlphaBeta::Node& AlphaBeta::play(const Node& node, Move move) {
  Node& child = stack_[node.ply + 1];
  child.position = node.position;
  child.position.play(move);  // In place: copying a position just written stalls the processor.
  evaluator_.after_move(node.position, node.eval_state, move, child.position, child.eval_state);
  child.previous = move;
  child.pv_length = 0;
  selective_depth_ = std::max(selective_depth_, child.ply);
  if (++nodes_ >= next_check_) check_limits();
  return child;
}

inline AlphaBeta::Node& AlphaBeta::pass(const Node& node) {
  Node& child = stack_[node.ply + 1];
  child.position = node.position;
  child.position.pass();
  evaluator_.after_pass(node.eval_state, child.position, child.eval_state);
  child.previous = Move();
  return child;
}

void AlphaBeta::extend_pv(Node& node, Move move) const {
  const Node& child = stack_[node.ply + 1];
  node.pv.front() = move;
  std::copy_n(child.pv.begin(), child.pv_length, node.pv.begin() + 1);
  node.pv_length = child.pv_length + 1;
}

/// Shares this thread's counts, and aborts if the search has reached a limit.
void AlphaBeta::check_limits() {
  const std::uint64_t total = context_.nodes += nodes_ - std::exchange(nodes_shared_, nodes_);
  context_.tablebase_hits += std::exchange(unshared_table_hits_, 0);
  aborted_ |= may_abort_ && context_.has_reached_limit();

  // Often at first, when a new hash table's page faults make nodes slow.
  std::uint64_t interval = std::clamp<std::uint64_t>(nodes_ / 32, 16, 2048);
  if (const auto limit = context_.request.limits.nodes; limit && total < *limit) {
    interval = std::min(interval, *limit - total);
  }
  next_check_ = nodes_ + interval;
}

}  // namespace leaper
