#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/search/draw_rules.hpp"
#include "engine/search/mate_memory.hpp"
#include "engine/search/move_queues.hpp"
#include "engine/search/node.hpp"
#include "engine/search/root_line.hpp"
#include "engine/search/search_context.hpp"
#include "engine/search/table_probe.hpp"

namespace leaper {

/// One thread's principal variation search.
///
/// Mates are proofs: a winning mate above alpha, or a losing one below beta, is true of the game.
/// Every shortcut that guesses therefore stays clear of them.
class AlphaBeta {
 public:
  AlphaBeta(SearchContext& context, Histories& histories);
  AlphaBeta(const AlphaBeta&) = delete;
  AlphaBeta& operator=(const AlphaBeta&) = delete;

  /// Searches the lines, and moves each that improves on alpha to the front. Returns the best
  /// score, which means nothing once is_aborted(). Depth 1 is always finished.
  Score search_root(std::span<RootLine> lines, int depth, Score alpha, Score beta);

  bool is_aborted() const { return aborted_; }

  /// Whether any score so far has come from a table file.
  bool has_read_files() const { return has_read_files_; }

  const DrawRules& draws() const { return draws_; }
  TableProbe& tables() { return tables_; }

 private:
  struct Choice {
    Score score;
    Move move;  ///< None unless it improved on alpha.
  };

  struct HashMove {
    Move move;
    bool is_extended = false;
    bool is_skipped = false;

    int extension_of(Move any) const { return int{is_extended && any == move}; }
    bool skips(Move any) const { return is_skipped && any == move; }
  };

  Score search(Node& node, Window window, int depth, Role role);
  Choice search_moves(Node& node, Window window, int depth, Role role, HashMove hash_move);
  Score search_move(const Node& node, Move move, Window window, int depth, int searched, Role role);
  Score quiesce(Node& node, Window window);

  std::optional<Score> result_by_rule(const Node& node) const;
  Score result_without_moves(const Node& node) const;
  std::optional<TableVerdict> probe_tables(const Node& node, int depth);
  bool may_ignore_check(const Node& node) const;
  TranspositionTable::Entry probe_hash(const Node& node) const;
  std::optional<Score> recall_mate(const Node& node) const;
  bool is_enough_to_prove(Score score) const {
    return mates_ != nullptr && score.is_win() && mates_->is_soon_enough(score);
  }
  void store_hash(const Node& node, Move move, Score score, Bound bound, int depth);
  bool hash_cutoff(const TranspositionTable::Entry& entry, const Node& node, Window window,
                   int depth) const;
  Score estimate(const Node& node) const;
  void evaluate_node(Node& node, const std::optional<TableVerdict>& verdict);
  PolicyAdvice advice(int depth) const;
  std::optional<Score> prune_by_margin(Node& node, Window window, int depth);
  bool null_move_cutoff(Node& node, Score beta, int depth);
  bool is_singular(Node& node, const TranspositionTable::Entry& entry, int depth);
  void update_corrections(const Node& node, Choice best, Score beta, int depth);
  void update_history(Node& node, Move refutation, std::span<const Move> failures, int depth,
                      int searched);

  Node& play(const Node& node, Move move, bool will_probe);
  Node& pass(const Node& node);
  void link(const Node& node, Move move, Node& child) const;
  void extend_pv(Node& node, Move move) const;
  Key exact_key(const Node& node) const;
  Key hash_key(const Node& node) const;
  void check_limits();

  SearchContext& context_;
  const Rules rules_;
  const Tuning tuning_;
  const Evaluator& evaluator_;
  TranspositionTable& hash_;
  MateMemory* mates_;  ///< Only in a proof.
  History& history_;
  Corrections& corrections_;
  DrawRules draws_;
  TableProbe tables_;
  const bool is_selective_;  ///< A search for a mate prunes nothing, so that it misses none.
  /// Keeps apart the entries of searches that would score a position differently.
  Key hash_salt_ = 0;

  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_shared_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t unshared_table_hits_ = 0;
  int root_depth_ = 0;
  int selective_depth_ = 0;
  bool may_abort_ = false;
  bool aborted_ = false;
  bool has_read_files_ = false;
  bool has_stored_by_runs_ = false;
  std::array<Node, kMaxPly + 1> stack_;
};

}  // namespace leaper
