#include "engine/training/self_play.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "engine/training/start_position.hpp"

namespace leaper::training {
namespace {

/// A network that likes no start must not keep a game from beginning.
constexpr int kMostStartsTried = 50;

/// One iteration can take many times the nodes of all before it.
constexpr std::uint64_t kHardOverSoftNodes = 8;

/// Shuffling teaches little, and would otherwise be most of the data.
constexpr int kLongestQuietSpell = 100;
constexpr int kLongestLevelSpell = 20;
constexpr int kLevelScore = 30;

bool is_drawn_by_tables(const EndgameOracle* oracle, const Position& position) {
  return oracle != nullptr && position.piece_count() <= oracle->max_pieces() &&
         oracle->probe_wdl(position, TimePoint::max()) == Wdl::draw;
}

bool is_going_nowhere(const Position& position, std::span<const ScoredMove> moves) {
  const auto is_level = [](const ScoredMove& played) {
    return std::abs(played.score.value()) < kLevelScore;
  };
  return position.quiet_plies() >= kLongestQuietSpell ||
         (moves.size() >= kLongestLevelSpell &&
          std::ranges::all_of(moves.last(kLongestLevelSpell), is_level));
}

/// The positions on the way to a mate come labelled for free.
void append_mate(ScoredGame& record, const SearchInfo& info) {
  Score score = info.raw_score;
  for (const Move move : info.pv) {
    record.moves.push_back({move, score});
    score = -score;
  }
}

}  // namespace

SearchRequest self_play_request(const SearchOptions& options, std::uint64_t nodes,
                                const EndgameOracle* oracle) {
  return {.limits = {.nodes = nodes * kHardOverSoftNodes, .soft_nodes = nodes},
          .options = {.hash_megabytes =
                          std::clamp<std::size_t>(nodes / 10'000, 1, options.hash_megabytes),
                      .tablebase_pieces = options.tablebase_pieces,
                      .evaluation = options.evaluation,
                      .tuning = options.tuning},
          .oracle = oracle};
}

Position open_start(const Rules& rules, const Contestant& judge, HeadStart wanted, Random& random) {
  for (int tried = 1;; ++tried) {
    const Position start = random_start(rules, random);
    if (tried == kMostStartsTried) return start;
    if (start.piece_count() < wanted.fewest_pieces) continue;
    const SearchInfo info = judge.engine.search(Game(rules, {start}), judge.request).info;
    const int lead = std::abs(info.raw_score.value());
    if (wanted.least <= lead && lead <= wanted.most) return start;
  }
}

ScoredGame play_game(const Rules& rules, const Position& start,
                     const std::array<Contestant, 2>& contestants, GameHabits habits,
                     Random& random) {
  ScoredGame record{rules.switches(), start};
  const auto won_by = [&](Color winner) {
    record.result = winner == start.side_to_move() ? Wdl::win : Wdl::loss;
    return record;
  };

  Game game(rules, {start});
  while (!game.outcome()) {
    const Color us = game.position().side_to_move();
    const auto& [engine, request] = contestants[index_of(us)];
    const SearchResult found = engine.search(game, request);
    const Score score = found.info.raw_score;
    if (score.is_mate()) {
      append_mate(record, found.info);
      return won_by(score.is_win() ? us : ~us);
    }
    if (!record.moves.empty() && record.moves.back().score.value() > habits.resign_score &&
        -score.value() > habits.resign_score) {
      return won_by(~us);
    }

    const MoveList moves = game.legal_moves();
    const Move move =
        random.happens(habits.random_move_percent) ? moves[random.below(moves.size())] : found.best;
    record.moves.push_back({move, score, move != found.best});
    if ((!habits.plays_out && is_going_nowhere(game.position(), record.moves)) ||
        is_drawn_by_tables(request.oracle, game.position())) {
      return record;
    }
    if (record.moves.size() == habits.most_plies) {
      record.moves.back().is_random = true;
      return record;
    }
    game.play(move);
  }
  const std::optional<Color> winner = game.outcome()->winner;
  return winner ? won_by(*winner) : record;
}

}  // namespace leaper::training
