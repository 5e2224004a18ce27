#include "engine/record/pgn_reader.hpp"
#include "engine/record/pgn_writer.hpp"
#include "engine/support/text.hpp"
#include "protocol/match/analysis/annotate.hpp"
#include "protocol/match/engines/engine_output.hpp"
#include "protocol/match/engines/engine_spec.hpp"
#include "protocol/match/games/adjudicator.hpp"
#include "tests/support/catch.hpp"

namespace leaper::match {
namespace {

using namespace std::chrono_literals;

/// Gives one value for every position of two pieces.
class ConstantTables : public EndgameOracle {
 public:
  explicit ConstantTables(EndgameValue value) : value_(value) {}
  int max_pieces() const override { return 2; }
  int resident_pieces() const override { return 2; }
  std::optional<Wdl> probe_wdl(const Position& /*position*/, Deadline /*deadline*/) const override {
    return value_.wdl;
  }
  std::optional<EndgameValue> probe_value(const Position& /*position*/,
                                          Deadline /*deadline*/) const override {
    return value_;
  }

 private:
  EndgameValue value_;
};

TEST_CASE("time controls are those of cutechess") {
  CHECK(parse_time_control("10+0.1") == TimeControl{0, 10s, 100ms});
  CHECK(parse_time_control("40/60") == TimeControl{40, 60s, 0s});
  CHECK(parse_time_control("1:30+1") == TimeControl{0, 90s, 1s});
  CHECK(to_string(parse_time_control("40/2:00.5+0.01")) == "40/120.5+0.01");
  for (const char* bad : {"", "0", "ten", "10+", "-1", "0/60", "10+0,1", "nan", "1e99", "1:2:3"}) {
    CHECK_THROWS_WITH(parse_time_control(bad), testing::containing("tc"));
  }
}

TEST_CASE("a clock gains its increment each move and its base time each period") {
  PlayerClock clock(parse_time_control("2/10+1"));
  clock.charge_move(4s);
  CHECK((clock.remaining() == 7s && clock.moves_to_go() == 1));
  clock.charge_move(8s);
  CHECK((clock.remaining() == 11s && clock.moves_to_go() == 2));
}

TEST_CASE("an engine's own keys replace those for all") {
  EngineSpec spec;
  spec.apply(std::vector<std::string>{"tc=10+0.1", "option.Hash=16", "depth=9"});
  spec.apply(std::vector<std::string>{"cmd=./a", "st=0.25", "option.hash=a=b c"});
  CHECK(to_string(spec.limits) == "st=0.25 depth=9");
  REQUIRE(spec.options.size() == 1);
  CHECK(spec.options[0].value == "a=b c");
}

TEST_CASE("an option is set in the form that its type takes") {
  EngineIdentity identity;
  for (const char* line : {"option name Book File type string default a.bin",
                           "option name Odd type", "option name Clear Hash type button",
                           "option name uci_variant type combo default chess var Jungle"}) {
    identity.read(line);
  }
  CHECK(identity.command_to_set("book file", "") == "setoption name book file value <empty>\n");
  CHECK(identity.command_to_set("Book File", "b c") == "setoption name Book File value b c\n");
  CHECK(identity.command_to_set("Clear Hash", "true") == "setoption name Clear Hash\n");
  CHECK(identity.command_to_set("Odd", "1") == "setoption name Odd value 1\n");
  CHECK(identity.command_to_set("Hash", "1").empty());
  CHECK(identity.offers_jungle);
}

TEST_CASE("an engine's score and depth come from its best exact line") {
  SearchAnswer answer;
  for (const char* line :
       {"info depth 7 seldepth 9 multipv 1 score cp -35 nodes 5 pv a3a4", "",
        "info depth 7 multipv 2 score cp -90", "info depth 8 score cp 400 lowerbound",
        "info string depth 99 score mate 1", "info depth 9 currmove a3a4", "info score cp"}) {
    answer.read(line);
  }
  CHECK(to_string(*answer.score) == "-0.35");
  CHECK(answer.depth == 7);
  CHECK_FALSE(answer.move);

  answer.read("info depth 12 score mate -4");
  CHECK(to_string(*answer.score) == "-M4");
  answer.read("info score cp 9999999999999");
  CHECK((answer.score->is_win() && !answer.score->is_mate()));
  answer.read("bestmove\ta3a4 ponder a7a6");
  CHECK(answer.move == "a3a4");
}

TEST_CASE("resigning needs an unbroken run of bad scores, and the winner's word if two-sided") {
  const bool two_sided = GENERATE(false, true);
  const Adjudication settings{.resign = ResignRule{2, 500, two_sided}};
  Adjudicator adjudicator(settings);
  adjudicator.note_score(Color::black, Score(-600));
  adjudicator.note_score(Color::black, std::nullopt);
  adjudicator.note_score(Color::black, Score(-600));
  CHECK_FALSE(adjudicator.judge(Game()));
  adjudicator.note_score(Color::black, Score::loss_in(4));
  CHECK(adjudicator.judge(Game()).has_value() != two_sided);
  adjudicator.note_score(Color::white, Score(500));
  adjudicator.note_score(Color::white, Score(500));
  CHECK(adjudicator.judge(Game()).value().winner == Color::white);
}

TEST_CASE("the tables adjudicate a win only where no draw rule can spoil it") {
  const Adjudication settings{.tables =
                                  std::make_shared<ConstantTables>(EndgameValue{Wdl::loss, 12})};
  const Adjudicator adjudicator(settings);
  const auto game_after = [](int quiet_plies) {
    return Game(Rules(), parse_fen("7/7/3e3/7/7/7/3E3/7/7 w " + std::to_string(quiet_plies)));
  };
  CHECK(adjudicator.judge(game_after(188)).value().winner == Color::black);
  CHECK_FALSE(adjudicator.judge(game_after(189)));
  CHECK_FALSE(adjudicator.judge(Game()));

  Game repeated = game_after(0);
  for (const std::string_view move : split_words("d3d2 d7d8 d2d3 d8d7")) repeated.play(move);
  CHECK_FALSE(adjudicator.judge(repeated));
}

TEST_CASE("annotation scores each move for White, and grades a lapse by what it throws away") {
  GameRecord record = *PgnReader("a3a4 {mine} a7a6 a4a5 g7g6").next();
  const std::vector<std::pair<int, std::string>> verdicts = {
      {20, "a3a4"}, {-20, "g7g6"}, {30, "g3g4"}, {150, "a6a5"}, {-125, "g3g4"}};
  const Searcher search = [&](const Game& game) {
    const auto& [score, best] = verdicts[game.moves().size()];
    const Move move = parse_move(game.rules(), game.position(), best);
    return SearchResult{.best = move, .info = {.score = Score(score), .pv = {move}}};
  };

  const auto lapses = annotate(record, search);
  CHECK(lapses[0].blunders == 1);
  CHECK(lapses[1].inaccuracies == 1);
  const std::vector<RecordedMove>& moves = record.main_line.moves;
  CHECK(moves[0].comment == "[%eval 0.20] mine");
  CHECK(moves[1].comment == "[%eval 0.30] Best was g7g6 (0.20).");
  CHECK(moves[2].comment == "[%eval -1.50] Blunder. Best was g3g4 (0.30).");
  CHECK(moves[2].glyphs == std::vector{4});
  CHECK(to_string(moves[2].variations.at(0).moves.at(0).move) == "g3g4");

  const std::string once = to_pgn(record);
  annotate(record, search);
  CHECK(to_pgn(record) == once);
}

}  // namespace
}  // namespace leaper::match
