#include "protocol/analysis/review.hpp"

#include <map>
#include <random>

#include "engine/record/pgn_writer.hpp"
#include "engine/support/text.hpp"
#include "tests/support/catch.hpp"

namespace leaper::analysis {
namespace {

using testing::containing;

ScoredLine line_from(Game game, std::string_view moves, Score score,
                     std::optional<Wdl> table = {}) {
  ScoredLine line{.score = score, .table = table};
  for (const std::string_view move : split_words(moves)) {
    game.play(move);
    line.moves.push_back(game.moves().back());
  }
  return line;
}

/// Answers with a score and a line for each ply of one game.
class ScriptedAnalyst final : public Analyst {
 public:
  using Verdict = std::pair<int, std::string>;

  std::vector<Verdict> verdicts;
  std::map<std::size_t, Verdict> deeper_verdicts;

  SearchResult search(const Game& game, const SearchLimits& limits,
                      const InfoCallback& /*on_info*/) override {
    const std::size_t ply = game.moves().size();
    const bool is_deeper = limits.depth > 1 && deeper_verdicts.contains(ply);
    const auto& [score, moves] = is_deeper ? deeper_verdicts[ply] : verdicts.at(ply);
    const ScoredLine line = line_from(game, moves, Score(score));
    return {.best = line.moves[0], .info = {.score = line.score, .pv = line.moves}};
  }
  std::optional<Wdl> probe(const Game& /*game*/) override { return std::nullopt; }
  void forget() override {}

  GameReview annotate_game(GameRecord& record) {
    GameReview review = review_game(record.game(), *this, {.depth = 1});
    annotate(record, review);
    return review;
  }
};

TEST_CASE("annotation scores each move for White, and remarks only on a lapse") {
  GameRecord record = *PgnReader("a3a4 {mine} a7a6 a4a5 {oh} g7g6").next();
  ScriptedAnalyst analyst;
  analyst.verdicts = {
      {20, "a3a4"}, {-20, "g7g6"}, {30, "g3g4"}, {150, "a6a5 g3g4"}, {-150, "g3g4"}};
  const GameReview review = analyst.annotate_game(record);

  const std::vector<RecordedMove>& moves = record.main_line.moves;
  CHECK(moves[0].comment == "[%eval 0.20] mine");
  CHECK(moves[1].comment == "[%eval 0.30]");
  CHECK(moves[2].comment ==
        "[%eval -1.50] oh Blunder. Best was g3g4 (0.30). a4a5 loses the elephant (a6a5).");
  CHECK(moves[2].glyphs == std::vector{4});
  CHECK(to_string(moves[2].variations.at(0).moves.at(0).move) == "g3g4");
  CHECK(review.side(Color::white).count(Grade::blunder) == 1);
  CHECK(review.side(Color::black).lapses == std::array{0, 0, 0});
  CHECK(review.side(Color::white).accuracy < 50);
  // Black's 10 centipawns cost 0.023 of a point, so its two moves score 89.3 and 100.
  CHECK(std::abs(review.side(Color::black).accuracy.value() - 94.5) < 0.05);

  SECTION("doing it again changes nothing") {
    const std::string once = to_pgn(record);
    record = *PgnReader(once).next();
    analyst.annotate_game(record);
    CHECK(to_pgn(record) == once);
  }
  SECTION("a lapse that a longer search does not confirm is none, and its old remark goes") {
    append_comment(record.main_line.moves[2].comment, "So it goes.");
    analyst.deeper_verdicts[3] = {-30, "g7g6"};
    analyst.annotate_game(record);
    CHECK(moves[2].comment == "[%eval 0.30] oh So it goes.");
    CHECK(moves[2].glyphs.empty());
  }
}

TEST_CASE("a table win is written as a table win, never as pawns") {
  GameRecord record = *PgnReader("a3a4 a7a6").next();
  ScriptedAnalyst analyst;
  const int win = Score::table_win_in(40).value();
  analyst.verdicts = {{win, "g3g4"}, {win, "a7a6"}, {-win, "g3g4"}};
  const GameReview review = analyst.annotate_game(record);
  analyst.annotate_game(record);
  CHECK(record.main_line.moves[0].comment ==
        "(table win for Black) Blunder. Best was g3g4 (table win for White). a3a4 leads to a table "
        "loss.");
  CHECK(record.main_line.moves[1].comment == "(table win for Black)");
  CHECK_THAT(review_json(review), containing(R"("table":"loss")") && !containing("\"cp\""));
}

TEST_CASE("a short win that is missed is a lapse, however good the position stays") {
  for (const auto& [plies, inaccuracies] : {std::pair(9, 1), std::pair(11, 0)}) {
    GameRecord record = *PgnReader("a3a4").next();
    ScriptedAnalyst analyst;
    analyst.verdicts = {{Score::win_in(plies).value(), "g3g4"}, {-900, "a7a6"}};
    const GameReview review = analyst.annotate_game(record);
    CHECK(review.side(Color::white).count(Grade::inaccuracy) == inaccuracies);
    CHECK_FALSE(review.side(Color::black).accuracy);
  }
}

TEST_CASE("a reason is the one that the lines show") {
  const auto reason = [](std::string_view fen, std::string_view played, Score played_score,
                         std::string_view best, Score best_score,
                         std::optional<Wdl> played_table = {}, std::optional<Wdl> best_table = {}) {
    const Game game(Rules(), parse_fen(fen));
    return explain_lapse(game, line_from(game, played, played_score, played_table),
                         line_from(game, best, best_score, best_table))
        .text;
  };
  const Score even = Score::draw();
  const std::string_view race = "7/2L4/7/7/7/7/7/2l4/7 w";
  CHECK(reason(race, "c8b8 c2d2 b8c8 d2d1", Score::loss_in(4), "c8d8 c2d2 d8d9",
               Score::win_in(3)) == "lets the lion reach the den first");
  CHECK(reason(race, "c8b8 c2d2 b8c8 d2d1", Score::loss_in(4), "c8d8", even) ==
        "lets the lion reach the den");
  CHECK(reason(race, "c8b8", even, "c8d8", Score::win_in(3), Wdl::draw, Wdl::win) ==
        "turns a table win into a draw");
  CHECK(reason(race, "c8b8", even, "c8d8", Score::win_in(9)) == "misses a win in 5");
  CHECK(reason(race, "c8b8", Score::loss_in(30), "c8d8", even) == "allows a win in 15");
  CHECK(reason("7/2L4/7/7/7/7/7/2l4/7 w 199 1", "c8b8", even, "c8d8", Score(200)) ==
        "allows a draw by the move limit");

  const std::string_view fight = "r6/7/7/7/3t3/7/3D3/2E1c2/7 w";
  CHECK(reason(fight, "d3d4 d5d4", Score(-200), "d3c3", even) == "loses the dog");
  CHECK(reason(fight, "d3e3 a9a8 e3e2", Score(-99), "d3c3", even).starts_with("lowers"));
  CHECK(reason(fight, "d3c3", even, "d3e3 a9a8 e3e2", Score(200)) ==
        "misses the chance to win the cat");
  // The line breaks off where the elephant can take the tiger back.
  CHECK(reason(fight, "c2c3 d5d4 c3b3 a9a8 b3c3 d4d3", Score(-99), "d3c3", even)
            .starts_with("lowers"));
  CHECK(reason(fight, "c2c3 d5d4 c3b3 a9a8 b3c3 d4d3 c3d3", Score(-99), "d3c3", even)
            .starts_with("lowers"));
  // The dog is lost either way.
  CHECK(reason(fight, "d3d4 d5d4", Score(-300), "c2b2 d5d4 b2a2 d4d3", Score(-50))
            .starts_with("lowers"));
}

void require_borne_out(const Game& game, const MoveReview& judged) {
  const Reason& reason = judged.lapse->reason;
  Game played = game;
  Game better = game;
  played.play(judged.move);
  for (const Move move : judged.lapse->refutation) played.play(move);
  for (const Move move : judged.lapse->better) better.play(move);
  const auto is_on_board = [&](const Game& line) {
    return line.position().square_of(*reason.piece) != Square::none;
  };
  REQUIRE(judged.lapse->better.at(0) != judged.move);
  if (reason.kind == "loses-piece")
    REQUIRE((is_on_board(game) && !is_on_board(played) && is_on_board(better)));
  if (reason.kind == "misses-piece") REQUIRE((is_on_board(played) && !is_on_board(better)));
  if (reason.kind.starts_with("den")) {
    REQUIRE(played.position().square_of(*reason.piece) == den_of(game.position().side_to_move()));
  }
}

TEST_CASE("in careless games, every reason is borne out by the line that is shown with it") {
  Options options;
  options.search.tablebase_pieces = 0;
  options.search.hash_megabytes = 1;
  PlayerAnalyst analyst(options, nullptr, {});
  std::mt19937 random(2);
  std::map<std::string_view, int> kinds;
  for (int round = 0; round < 20; ++round) {
    Game game;
    while (!game.outcome() && game.moves().size() < 120) {
      const MoveList moves = game.legal_moves();
      game.play(random() % 3 == 0 ? moves[static_cast<int>(random() % moves.size())]
                                  : analyst.search(game, {.depth = 2}, {}).best);
    }
    const GameReview review = review_game(game, analyst, {.nodes = 500});
    for (std::size_t ply = review.moves.size(); ply-- > 0;) {
      game.undo();
      const MoveReview& judged = review.moves[ply];
      if (!judged.lapse) {
        REQUIRE(judged.loss < 0.06);
        continue;
      }
      CAPTURE(game.fen(), remark_on(judged.move, *judged.lapse));
      ++kinds[judged.lapse->reason.kind];
      require_borne_out(game, judged);
    }
  }
  CHECK(kinds["loses-piece"] > 5);
  CHECK(kinds["misses-piece"] > 0);
  CHECK(kinds["den"] > 0);
}

}  // namespace
}  // namespace leaper::analysis
