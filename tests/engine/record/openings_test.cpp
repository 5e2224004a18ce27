#include <set>

#include "engine/record/opening_file.hpp"
#include "engine/record/opening_generator.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

const std::string kTwoElephants = "7/7/3e3/7/7/7/3E3/7/7";

std::vector<std::string> final_fens(std::string_view text, int plies = kMaxGamePlies) {
  std::vector<std::string> fens;
  for (const Opening& opening : read_openings(text, Rules(), plies)) {
    fens.push_back(opening.game(Rules()).fen());
  }
  return fens;
}

TEST_CASE("a line of an opening file is a FEN, EPD, or a FEN with moves") {
  const auto [tail, fields] = GENERATE(table<std::string, std::string>({
      {" w", " w - - 0 1"},
      {"\tB - - 7 30", " b - - 7 30"},
      {" w - - bm Ed4; id \"one; two\";", " w - - 0 1"},
      {" w - - id \"x\"; hmvc 6; fmvn 9;", " w - - 6 9"},
      {" w - - c0 \"no hmvc here; fmvn 7 too\"; hmvc 2;", " w - - 2 1"},
      {" w - - own 3;", " w - - 0 1"},
      {" b - - 3 4 ; a remark", " b - - 3 4"},
      {" b - - 3 4 # a remark", " b - - 3 4"},
      {" w - - 0 1 moves d3d4 D7D6 Ed3 Ed7", " w - - 4 3"},
  }));
  CHECK(final_fens(kTwoElephants + tail) == std::vector{kTwoElephants + fields});
}

TEST_CASE("marks, line ends, blank lines and comment lines do not change an opening file") {
  const std::string messy =
      "\xEF\xBB\xBF# book\r\n\r\n  " + kTwoElephants + " W \r\n; next\r\n" + std::string(kStartFen);
  CHECK(final_fens(messy) ==
        std::vector<std::string>{kTwoElephants + " w - - 0 1", std::string(kStartFen)});
}

TEST_CASE("PGN openings keep their moves, up to a number of plies") {
  const std::string pgn =
      "[FEN \"" + kTwoElephants + " w\"]\n1. Ed4 Ed6 2. Ed5 Exd5 0-1\n\ng3g4 *\n";
  const std::vector<Opening> openings = read_openings(pgn, Rules(), 2);
  REQUIRE(openings.size() == 2);
  CHECK(openings[0].game(Rules()).fen() == "7/7/7/3e3/7/3E3/7/7/7 w - - 2 2");
  CHECK(openings[1].moves.size() == 1);
  CHECK_THROWS_WITH(final_fens(pgn), testing::containing("line 1: this game is already over"));
}

TEST_CASE("a bad opening is reported with its line") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"hello", "line 3: bad FEN"},
      {kTwoElephants, "line 3: bad FEN: the side to move is missing"},
      {kTwoElephants + " w - - x 1", "line 3: bad FEN: the ply counter"},
      {kTwoElephants + " w moves d3d5", "line 3: illegal move d3d5"},
      {"3E3/7/3e3/7/7/7/7/7/7 b", "line 3: this game is already over (white den)"},
  }));
  CHECK_THROWS_WITH(final_fens("# book\n\n" + line + "\n" + std::string(kStartFen)),
                    testing::containing(message));
}

TEST_CASE("generated openings are distinct, complete and quiet") {
  const Rules rules(GENERATE(Preset::leiden, Preset::common));
  OpeningGenerator generator(rules, 1);
  std::set<Key> keys;
  for (int i = 0; i < 1000; ++i) {
    const Game game = generator.next().game(rules);
    REQUIRE(keys.insert(game.position().key()).second);
    REQUIRE(game.moves().size() == kDefaultOpeningPlies);
    REQUIRE(game.position().piece_count() == kPieceCount);
    REQUIRE_FALSE(game.position().is_capture(game.legal_moves()[0]));
  }
}

TEST_CASE("a seed gives the same openings in every release") {
  CHECK(OpeningGenerator(Rules(), 1).next().game(Rules()).fen() ==
        "6t/l4c1/rdp2w1/6e/7/7/E1W1P1R/C4D1/1T4L w - - 12 7");
  CHECK(OpeningGenerator(Rules(), 2).next().game(Rules()).fen() ==
        "1l4t/1d4c/2p1w1e/1r5/7/7/1EW2DR/7/T1C1P1L w - - 12 7");
}

TEST_CASE(
    "the generator repeats itself rather than run out, and refuses rules that leave no game") {
  OpeningGenerator from_the_start(Rules(), 1, 0);
  from_the_start.next();
  CHECK(from_the_start.next().moves.empty());
  CHECK_THROWS_WITH(OpeningGenerator(Rules(switches_of(Preset::leiden), 4), 1).next(),
                    testing::containing("no playable opening"));
}

}  // namespace
}  // namespace leaper
