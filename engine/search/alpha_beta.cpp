#include "engine/search/alpha_beta.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/den_threats.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/pruning.hpp"
#include "engine/search/shuffle_rule.hpp"

namespace leaper {
namespace {

constexpr Key kMateSearchSalt = ~Key{0};
constexpr Key kFilesSalt = 0x9e3779b97f4a7c15;
constexpr Key kRunsSalt = 0xbf58476d1ce4e5b9;

Bound bound_of(Score score, Score alpha, Score beta) {
  if (score >= beta) return Bound::lower;
  return score > alpha ? Bound::exact : Bound::upper;
}

MateMemory* mate_memory_of(const EndgameOracle* oracle) {
  const auto* const with_memory = dynamic_cast<const OracleWithMemory*>(oracle);
  return with_memory != nullptr ? &with_memory->mates() : nullptr;
}

}  // namespace

AlphaBeta::AlphaBeta(SearchContext& context, Histories& histories)
    : context_(context),
      rules_(context.game.rules()),
      tuning_(context.request.options.tuning),
      evaluator_(context.evaluator),
      hash_(context.hash),
      mates_(mate_memory_of(context.request.oracle)),
      history_(histories.history),
      corrections_(histories.corrections),
      draws_(context.game, tuning_.fade, contempt_for(context.game, context.request)),
      tables_(context.request, context.time, draws_),
      is_selective_(!context.request.limits.mate) {
  for (int ply = 0; ply <= kMaxPly; ++ply) stack_[ply].ply = ply;
  Node& root = stack_.front();
  root.position = context.game.position();
  for (const Move move : context.game.moves())
    root.before_that = std::exchange(root.previous, move);
  if (rules_.forbids_shuffles()) root.runs = Runs(context.game.moves());
  evaluator_.start(root.position, root.evaluation);
  root.traits = Corrections::traits_of(root.position, root.previous, root.before_that);
  root.static_score = estimate(root);
  draws_.enter(exact_key(root));
}

Score AlphaBeta::search_root(std::span<RootLine> lines, int depth, Score alpha, Score beta) {
  Node& root = stack_.front();
  hash_salt_ = (is_selective_ ? 0 : kMateSearchSalt) ^ (tables_.sees_files() ? kFilesSalt : 0) ^
               draws_.contempt_key();
  may_abort_ = depth > 1;
  root_depth_ = depth;
  selective_depth_ = 0;
  Score best = -Score::infinite();
  for (int i = 0; i < std::ssize(lines) && alpha < beta; ++i) {
    RootLine& line = lines[i];
    const Move move = line.moves.front();
    const std::uint64_t nodes_before = nodes_;
    const Score score = search_move(root, move, {alpha, beta}, depth, i, Role::pv);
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
    if (is_enough_to_prove(score)) break;
  }
  may_abort_ = false;
  check_limits();
  return best;
}

// The optionals are not const, since GCC would then pass them through memory, which stalls.
Score AlphaBeta::search(Node& node, Window window, int depth, Role role) {
  if (depth <= 0) return quiesce(node, window);
  if (aborted_) return {};
  const bool uses_hash = depth >= tuning_.hash_min_depth;
  if (mates_ != nullptr) [[unlikely]]
    mates_->prefetch(node.position.key());
  if (auto result = result_by_rule(node)) return *result;

  // Nothing here can beat a shorter mate that is already known.
  if (Score::win_in(node.ply + 1) <= window.alpha) return window.alpha;
  if (Score::loss_in(node.ply) >= window.beta) return window.beta;

  auto verdict = probe_tables(node, depth);
  if (verdict && verdict->is_final) return verdict->score;
  if (verdict && verdict->is_cut_off_by_draw(window.alpha, window.beta)) return Score::draw();

  evaluate_node(node, verdict);
  const bool may_prune = node.is_calm && role != Role::pv && !window.beta.is_decisive();
  // This comes before the hash table, so that most nodes never wait for memory.
  if (auto guess = may_prune ? prune_by_margin(node, window, depth) : std::nullopt) return *guess;

  if (auto mate = recall_mate(node)) return *mate;
  const auto entry = uses_hash ? probe_hash(node) : TranspositionTable::Entry(0);
  if (role != Role::pv && hash_cutoff(entry, node, window, depth)) return entry.score(node.ply);
  if (may_prune && null_move_cutoff(node, window.beta, depth)) return window.beta;

  draws_.enter(exact_key(node));
  const HashMove hash_move{entry.move(), is_singular(node, entry, depth)};
  const Choice best = search_moves(node, window, depth, role, hash_move);
  draws_.leave();
  if (aborted_) return {};

  update_corrections(node, best, window.beta, depth);
  const Bound bound = bound_of(best.score, window.alpha, window.beta);
  if (mates_ != nullptr) [[unlikely]]
    mates_->note(node.position.key(), best.move, best.score, bound, node.ply);
  if (uses_hash) store_hash(node, best.move ? best.move : entry.move(), best.score, bound, depth);
  return best.score;
}

AlphaBeta::Choice AlphaBeta::search_moves(Node& node, Window window, int depth, Role role,
                                          HashMove hash_move) {
  const Position& position = node.position;
  MovePicker picker(rules_, position, history_, {hash_move.move, node.previous, advice(depth)});
  if (in_check(position) && !may_ignore_check(node)) picker.keep_to_evasions();

  Choice best{-Score::infinite(), Move()};
  std::array<Move, kMaxMoves> failures;
  std::size_t failure_count = 0;
  int searched = 0;
  while (const Move move = picker.next()) {
    if (hash_move.skips(move)) continue;
    const int extension = hash_move.extension_of(move);
    const Score score = search_move(node, move, window, depth + extension, searched++, role);
    if (aborted_) return {};

    best.score = std::max(best.score, score);
    if (score > window.alpha) {
      best.move = move;
      window.alpha = score;
      if (role == Role::pv) extend_pv(node, move);
    } else if (!position.is_capture(move)) {
      failures[failure_count++] = move;
    }
    if (score >= window.beta) {
      update_history(node, move, {failures.data(), failure_count}, depth, searched);
      break;
    }
    if (best.move && is_enough_to_prove(best.score)) break;
    // Moves are pruned only after one that does not lose, so that a mate stays a proof.
    if (best.score.is_loss()) continue;
    if (are_quiet_moves_futile(tuning_, node, window.alpha, depth, searched) &&
        picker.has_only_quiets_left()) {
      break;
    }
    picker.prune_unlikely([&] { return policy_leeway(tuning_, rules_, node, depth); });
  }
  return searched > 0 ? best : Choice{result_without_moves(node), Move()};
}

/// The first move gets the whole window. Each later one is tested cheaply for being no better than
/// the best so far, and gets more only if it is.
inline Score AlphaBeta::search_move(const Node& node, Move move, Window window, int depth,
                                    int searched, Role role) {
  Node& child = play(node, move, depth > tuning_.hash_min_depth);
  const auto search_child = [&](Window seen, int less, Role its_role) {
    child.expects_cutoff = its_role != Role::pv && (less > 0 || !node.expects_cutoff);
    return -search(child, seen.for_opponent(), depth - 1 - less, its_role);
  };
  if (searched == 0) return search_child(window, 0, role);

  const Window test = window.just_above_alpha();
  const bool may_reduce =
      is_selective_ && depth >= tuning_.reduction_min_depth && !node.position.is_capture(move);
  int less = may_reduce ? reduction(tuning_, node, child, history_.score(node.previous, move),
                                    depth, searched)
                        : 0;
  if (less > 0) less = adjusted_for_fight(tuning_, rules_, node, child, less, depth);
  // Quiescence would miss a stalemate, which may be the quicker win.
  if (less > 0 && window.alpha.is_decisive()) less = std::min(less, depth - 2);
  Score score = search_child(test, less, Role::test);
  if (score > window.alpha && less > 0) score = search_child(test, 0, Role::test);
  if (score > window.alpha && role == Role::pv) score = search_child(window, 0, Role::pv);
  return score;
}

/// Plays out captures and steps into unguarded traps. The first run out and the second end the
/// game, so this ends too.
Score AlphaBeta::quiesce(Node& node, Window window) {
  const Position& position = node.position;
  if (aborted_) return {};
  if (auto result = result_by_rule(node)) return *result;
  if (auto verdict = probe_tables(node, 0)) return verdict->score;

  const Color us = position.side_to_move();
  Score best = -Score::infinite();
  MoveQueue moves;
  if (!in_check(position)) {
    best = estimate(node);
    if (best >= window.beta) return tempered(best, window.beta);
    moves.push_trap_entries(position, open_traps(position, us));
    moves.push_captures(rules_, position, kWholeBoard);
  } else if (may_ignore_check(node)) {
    for (const Move move : legal_moves(rules_, position)) moves.push(move, 0);
  } else {
    moves.push_captures(rules_, position, intruders(position, ~us));
  }

  while (const Move move = moves.pop()) {
    window.alpha = std::max(window.alpha, best);
    const Score score = -quiesce(play(node, move, false), window.for_opponent());
    // The line of a win or a loss is reported to its end.
    if (score > best && score.is_decisive()) {
      extend_pv(node, move);
      if (mates_ != nullptr && score > window.alpha && !aborted_)
        mates_->note(position.key(), move, score, Bound::lower, node.ply);
    }
    best = std::max(best, score);
    if (best >= window.beta || aborted_) break;
  }
  if (!best.is_decisive()) node.pv_length = 0;
  return best == -Score::infinite() ? result_without_moves(node) : best;
}

/// The score of a game that is over, or will be with the next move.
inline std::optional<Score> AlphaBeta::result_by_rule(const Node& node) const {
  const Position& position = node.position;
  if (is_decided(position)) return Score::loss_in(node.ply);
  if (node.runs.ends_in_shuffle()) [[unlikely]] {
    const auto on_board = board_outcome(rules_, position);
    return on_board && on_board->winner ? Score::loss_in(node.ply) : Score::win_in(node.ply);
  }
  if (draws_.is_draw(position, exact_key(node))) {
    return count_legal_moves(rules_, position) == 0 ? result_without_moves(node) : Score::draw();
  }
  if (can_enter_den(position)) return Score::win_in(node.ply + 1);
  if (node.ply == kMaxPly) return node.evaluation.score;
  return std::nullopt;
}

/// The score of a stalemate, or of a check with no answer.
Score AlphaBeta::result_without_moves(const Node& node) const {
  if (count_legal_moves(rules_, node.position) > 0) return Score::loss_in(node.ply + 2);
  return rules_.has(Switch::stalemate_loses) ? Score::loss_in(node.ply) : Score::draw();
}

inline std::optional<TableVerdict> AlphaBeta::probe_tables(const Node& node, int depth) {
  if (!tables_.may_cover(node.position)) return std::nullopt;
  auto verdict = tables_.probe(node.position, node.ply, depth);
  unshared_table_hits_ += std::uint64_t{verdict.has_value()};
  if (tables_.may_wait(node.position, depth)) {
    has_read_files_ |= verdict.has_value();
    check_limits();
  }
  if (!verdict || !rules_.forbids_shuffles()) return verdict;
  return with_shuffles(*verdict, node, tables_.covers_root());
}

/// Whether a move that leaves the den open may do better than those that take the intruder: it may
/// draw, or they may be shuffles.
inline bool AlphaBeta::may_ignore_check(const Node& node) const {
  return draws_.may_excuse_check(node.position) || node.runs.revisits(node.position.side_to_move());
}

/// All that the node's future depends on, but for the move limit.
inline Key AlphaBeta::exact_key(const Node& node) const {
  return node.position.key() ^ (rules_.forbids_shuffles() ? node.runs.key() : 0);
}

/// Leaves out what seldom matters, since exact keys would hardly ever transpose under 7-3.
inline Key AlphaBeta::hash_key(const Node& node) const {
  return node.position.key() ^ hash_salt_ ^
         (rules_.forbids_shuffles() ? node.runs.coarse_key() : 0);
}

inline TranspositionTable::Entry AlphaBeta::probe_hash(const Node& node) const {
  if (has_stored_by_runs_) [[unlikely]] {
    const auto entry = hash_.probe(exact_key(node) ^ hash_salt_ ^ kRunsSalt);
    if (entry.bound() != Bound::none) return entry;
  }
  return hash_.probe(hash_key(node));
}

inline std::optional<Score> AlphaBeta::recall_mate(const Node& node) const {
  if (mates_ == nullptr) [[likely]]
    return std::nullopt;
  const Score known = mates_->recall(node.position.key()).score(node.ply);
  return mates_->is_soon_enough(known) ? std::optional(known) : std::nullopt;
}

inline void AlphaBeta::store_hash(const Node& node, Move move, Score score, Bound bound,
                                  int depth) {
  if (rules_.forbids_shuffles() && depends_on_runs(score, node.ply)) [[unlikely]] {
    has_stored_by_runs_ = true;
    hash_.store(exact_key(node) ^ hash_salt_ ^ kRunsSalt, move, score, bound, depth, node.ply);
    // After other runs only the move is of use.
    bound = Bound::none;
    depth = 0;
  }
  hash_.store(hash_key(node), move, score, bound, depth, node.ply);
}

/// Whether the hash entry is deep enough, and its bound tight enough, to be the node's score.
inline bool AlphaBeta::hash_cutoff(const TranspositionTable::Entry& entry, const Node& node,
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
  const int value = draws_.faded(node.evaluation.score, node.position).value() +
                    corrections_.amount(node.traits, tuning_);
  return Score(std::clamp(value, -Score::kLargestEstimate, Score::kLargestEstimate));
}

inline void AlphaBeta::evaluate_node(Node& node, const std::optional<TableVerdict>& verdict) {
  const Position& position = node.position;
  node.static_score = verdict ? verdict->score : estimate(node);
  node.is_improving = node.ply < 2 || node.static_score > stack_[node.ply - 2].static_score;
  node.is_calm = is_selective_ && !verdict && !in_check(position) &&
                 open_traps(position, ~position.side_to_move()) == 0;
}

inline PolicyAdvice AlphaBeta::advice(int depth) const {
  if (depth < tuning_.policy_min_depth) return {};
  return {&evaluator_.predictor(), static_cast<std::int16_t>(tuning_.policy_weight)};
}

/// Reverse futility pruning and razoring, for a static score far outside the window.
inline std::optional<Score> AlphaBeta::prune_by_margin(Node& node, Window window, int depth) {
  if (reverse_futility(tuning_, node, window.beta, depth)) {
    return tempered(node.static_score, window.beta);
  }
  if (!razoring(tuning_, node, window.alpha, depth)) return std::nullopt;
  const Score score = quiesce(node, window);
  return score <= window.alpha ? std::optional(score) : std::nullopt;
}

/// Null-move pruning. The caller learns only of beta, since passing is no legal way to mate.
inline bool AlphaBeta::null_move_cutoff(Node& node, Score beta, int depth) {
  std::optional<int> shallower = null_move_depth(tuning_, node, beta, depth);
  if (!shallower) return false;
  return -search(pass(node), {-beta, -beta + 1}, *shallower, Role::test) >= beta || aborted_;
}

/// Whether the hash move is so much better than the others that it deserves a deeper look.
inline bool AlphaBeta::is_singular(Node& node, const TranspositionTable::Entry& entry, int depth) {
  const Score score = entry.score(node.ply);
  if (depth < tuning_.singular_min_depth || !node.is_calm || !entry.move() ||
      entry.depth() < depth - 3 || entry.bound() == Bound::upper || score.is_decisive() ||
      node.ply >= 2 * root_depth_) {
    return false;
  }
  const Score bar = score - tuning_.singular_margin * depth / 16;
  const HashMove skipped{.move = entry.move(), .is_skipped = true};
  return search_moves(node, {bar - 1, bar}, depth / 2, Role::test, skipped).score < bar;
}

/// Notes how far the static score was from the search's, if the bound tells in which direction.
inline void AlphaBeta::update_corrections(const Node& node, Choice best, Score beta, int depth) {
  const bool is_telling = best.score > node.static_score ? bool{best.move} : best.score < beta;
  if (!node.is_calm || !is_telling || best.score.is_decisive()) return;
  if (best.move && node.position.is_capture(best.move)) return;
  corrections_.learn(node.traits, best.score - node.static_score, depth, tuning_);
}

inline void AlphaBeta::update_history(Node& node, Move refutation, std::span<const Move> failures,
                                      int depth, int searched) {
  if (node.position.is_capture(refutation)) return;
  if (searched == 1 && depth < tuning_.history_first_min_depth) return;
  const int bonus = std::min(depth * tuning_.history_bonus, tuning_.history_largest_change);
  const int penalty = std::min(depth * tuning_.history_penalty, tuning_.history_largest_change);
  history_.add(node.previous, refutation, bonus, bonus * tuning_.history_reply / 16);
  for (const Move move : failures)
    history_.add(node.previous, move, -penalty, -penalty * tuning_.history_reply / 16);
}

inline Node& AlphaBeta::play(const Node& node, Move move, bool will_probe) {
  Node& child = stack_[node.ply + 1];
  child.position = node.position;
  child.position.play(move);  // In place: copying a position just written stalls the processor.
  if (rules_.forbids_shuffles()) [[unlikely]] {
    child.runs = node.runs;
    child.runs.play(move);
  }
  if (will_probe) hash_.prefetch(hash_key(child));
  link(node, move, child);
  evaluator_.after_move(node.position, node.evaluation, move, child.position, child.evaluation);
  selective_depth_ = std::max(selective_depth_, child.ply);
  if (++nodes_ >= next_check_) check_limits();
  return child;
}

inline Node& AlphaBeta::pass(const Node& node) {
  Node& child = stack_[node.ply + 1];
  child.position = node.position;
  child.position.pass();
  child.expects_cutoff = false;
  child.runs = node.runs;
  child.runs.pass();
  hash_.prefetch(hash_key(child));
  link(node, Move(), child);
  evaluator_.after_pass(node.evaluation, child.position, child.evaluation);
  return child;
}

/// Comes before the evaluation, which then hides the wait for the corrections.
inline void AlphaBeta::link(const Node& node, Move move, Node& child) const {
  child.before_that = node.previous;
  child.previous = move;
  child.pv_length = 0;
  child.traits = Corrections::traits_of(child.position, move, node.previous);
  corrections_.prefetch(child.traits);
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
