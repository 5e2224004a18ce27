#include "engine/eval/win_chances.hpp"

#include "engine/board/types.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

TEST_CASE("the chances add up, mirror each other, and rise with the score") {
  for (int pieces = 2; pieces <= kPieceCount; ++pieces) {
    WinChances before{0, 0, 1000};
    for (int value = -3000; value <= 3000; value += 7) {
      CAPTURE(pieces, value);
      const WinChances chances = chances_of(Score(value), pieces);
      REQUIRE(chances.draw >= 0);
      REQUIRE(chances.win + chances.draw + chances.loss == 1000);
      REQUIRE(chances.win == chances_of(Score(-value), pieces).loss);
      REQUIRE(chances.win >= before.win);
      before = chances;
    }
  }
}

TEST_CASE("100 centipawns is an even chance of a win") {
  for (int pieces = 2; pieces <= kPieceCount; ++pieces) {
    Score score;
    while (in_centipawns(score, pieces) < Score(100)) score = score + 1;
    CHECK(chances_of(score, pieces).win == 500);
    CHECK(expected_points(Score(0), pieces) == 0.5);
    CHECK(expected_points(Score(100), pieces) > 0.65);
  }
}

TEST_CASE("mates and table results are certain, and are not rescaled") {
  for (const Score win : {Score::win_in(7), Score::table_win_in(30)}) {
    CHECK(in_centipawns(win, 9) == win);
    CHECK(chances_of(win, 9) == WinChances{1000, 0, 0});
    CHECK(chances_of(-win, 9) == WinChances{0, 0, 1000});
  }
}

}  // namespace
}  // namespace leaper
