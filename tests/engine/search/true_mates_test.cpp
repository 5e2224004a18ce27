#include <algorithm>

#include "tests/engine/random_positions.hpp"
#include "tests/engine/search/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

using testing::to_depth;

/// Whether `winner` can force a win within `plies`, by plain minimax over the real game.
bool forces_win(Game& game, Color winner, int plies) {
  if (const auto outcome = game.outcome()) return outcome->winner == winner;
  if (plies == 0) return false;
  const auto wins = [&](Move move) {
    game.play(move);
    const bool won = forces_win(game, winner, plies - 1);
    game.undo();
    return won;
  };
  const MoveList moves = game.legal_moves();
  return game.position().side_to_move() == winner ? std::ranges::any_of(moves, wins)
                                                  : std::ranges::all_of(moves, wins);
}

/// Takes the side's last move back if it can, so that positions repeat; otherwise any move.
Move shuffling_move(const Game& game, testing::RandomPositions& random) {
  const MoveList moves = game.legal_moves();
  if (game.moves().size() >= 2 && random.below(6) > 0) {
    const Move last = game.moves()[game.moves().size() - 2];
    const Move back(last.piece(), last.to(), last.from());
    if (moves.contains(back)) return back;
  }
  return moves[random.below(moves.size())];
}

TEST_CASE("the tables confirm every mate that a search without them claims") {
  const int threads = GENERATE(1, 2);
  testing::RandomPositions random(7 + threads);
  int claims = 0;
  for (int rule_set = 0; rule_set < 3; ++rule_set) {
    const Rules rules = random.rules();
    const testing::SolvedTables tables(rules);
    Engine engine;
    for (int trial = 0; trial < 50; ++trial) {
      const Game game(rules, {random.position(3)});
      CAPTURE(to_string(rules), game.fen());
      const EndgameValue truth = tables.value(game.position());
      SearchRequest request = to_depth(18, nullptr, threads);
      request.limits.nodes = 20'000;
      engine.search(game, request, [&](const SearchInfo& info) {
        if (!info.score.is_mate()) return;
        ++claims;
        CHECK(truth.wdl == (info.score.is_win() ? Wdl::win : Wdl::loss));
        CHECK(truth.plies <= info.score.mate_plies());
      });
    }
  }
  CHECK(claims > 500);
}

TEST_CASE("mates are true in games full of repetitions and near the move limit") {
  constexpr int kLongestChecked = 7;
  const bool use_tables = GENERATE(false, true);
  testing::RandomPositions random(10);
  int claims = 0;
  for (const int move_limit : {6, 11, 0}) {
    const Rules rules = random.rules(move_limit);
    const testing::SolvedTables tables(rules);
    Engine engine;  // Kept, so that old hash entries meet new histories.
    for (int trial = 0; trial < 60; ++trial) {
      Game game(rules, {random.position(2 + random.below(3))});
      for (int ply = 0; ply < 14 && !game.outcome(); ++ply) {
        const Score score =
            engine.search(game, to_depth(8, use_tables ? &tables : nullptr)).info.score;
        if (score.is_mate() && score.mate_plies() <= kLongestChecked) {
          CAPTURE(to_string(rules), trial, ply, game.fen(), score.value());
          const Color mover = game.position().side_to_move();
          REQUIRE(forces_win(game, score.is_win() ? mover : ~mover, score.mate_plies()));
          ++claims;
        }
        game.play(shuffling_move(game, random));
      }
    }
  }
  CHECK(claims > 200);
}

TEST_CASE("a search for a mate finds one exactly when there is one") {
  constexpr int kMoves = 4;
  testing::RandomPositions random(11);
  const testing::SolvedTables tables((Rules()));
  Engine engine;
  int found = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Game game(Rules(), {random.position(3)});
    CAPTURE(game.fen());
    const EndgameValue truth = tables.value(game.position());
    const Score score = engine.search(game, {.limits = {.mate = kMoves}}).info.score;
    const bool claims = score.is_winning_mate() && score.mate_moves() <= kMoves;
    CHECK(claims == (truth.wdl == Wdl::win && truth.plies < 2 * kMoves));
    found += claims ? 1 : 0;
  }
  CHECK(found > 20);
}

TEST_CASE("a move that reaches the limit answers a check") {
  const int depth = GENERATE(1, 6);
  const auto score_at = [depth](int quiet_plies) {
    const Game game =
        testing::game_of("7/7/3C3/7/7/7/7/7/e6 w - - " + std::to_string(quiet_plies) + " 1");
    return Engine().search(game, to_depth(depth)).info.score;
  };
  CHECK(score_at(197) == Score::win_in(3));
  CHECK_FALSE(score_at(198).is_decisive());
}

}  // namespace
}  // namespace leaper
