#include "engine/search/root_line.hpp"

#include <algorithm>
#include <functional>

#include "engine/board/den_threats.hpp"

namespace leaper {
namespace {

/// A move after which the game ends in exactly `plies`, as far as can be seen without a search.
Move move_towards_end(const Rules& rules, const Position& position, const TableProbe& tables,
                      int plies) {
  for (const Move move : legal_moves(rules, position)) {
    const Position next = position.after(move);
    if (plies == 1 && can_enter_den(next) && !is_decided(next)) return move;
    if (plies > 0 && !tables.has_time_to_spare(next)) continue;
    const auto value = tables.value(rules, next);
    if (value && value->wdl != Wdl::draw && value->plies == plies) return move;
  }
  return {};
}

}  // namespace

std::vector<RootLine> root_lines(const Game& game, const Evaluator& evaluator,
                                 std::span<const Move> allowed) {
  const Position& root = game.position();
  Evaluator::State before;
  Evaluator::State after;
  evaluator.start(root, before);
  std::vector<RootLine> lines;
  for (const Move move : game.legal_moves()) {
    if (std::ranges::find(allowed, move) == allowed.end() && !allowed.empty()) continue;
    evaluator.after_move(root, before, move, root.after(move), after);
    lines.push_back({.moves = {move}, .score = -after.score});
  }
  if (lines.empty() && !allowed.empty()) return root_lines(game, evaluator, {});
  std::ranges::stable_sort(lines, std::greater(), &RootLine::score);
  return lines;
}

std::optional<std::vector<RootLine>> ranked_by_tables(const Game& game, std::vector<RootLine> lines,
                                                      const TableProbe& tables,
                                                      const DrawRules& draws) {
  std::optional<EndgameValue> best_in_doubt;
  std::optional<EndgameValue> best_certain;
  for (RootLine& line : lines) {
    const Position next = game.position().after(line.moves.front());
    const bool is_drawn = draws.is_draw(next) && !board_outcome(game.rules(), next);
    const auto value = is_drawn ? EndgameValue{} : tables.value(game.rules(), next);
    if (!value) return std::nullopt;

    const TableVerdict verdict = tables.verdict(next, *value, 1);
    line.moves.resize(1);
    line.score = -verdict.score;
    line.bound = Bound::exact;
    line.depth = line.selective_depth = 1;
    // A loss that is in doubt may be a draw.
    const bool may_escape = !verdict.is_final && value->wdl == Wdl::win;
    const EndgameValue hope = may_escape ? EndgameValue{} : value->one_ply_earlier();
    auto& best = verdict.is_final ? best_certain : best_in_doubt;
    if (!best || hope.is_better_than(*best)) best = hope;
  }
  if (!best_certain || (best_in_doubt && best_in_doubt->is_better_than(*best_certain))) {
    return std::nullopt;
  }
  std::ranges::stable_sort(lines, std::greater(), &RootLine::score);
  return lines;
}

void play_out_mate(const Game& game, const TableProbe& tables, RootLine& line) {
  if (!line.score.is_mate()) return;
  Position position = game.position();
  for (const Move move : line.moves) position.play(move);
  for (auto left = line.score.mate_plies() - std::ssize(line.moves); left > 0; --left) {
    const Move move = move_towards_end(game.rules(), position, tables, static_cast<int>(left - 1));
    if (!move) return;
    line.moves.push_back(move);
    position.play(move);
  }
}

}  // namespace leaper
