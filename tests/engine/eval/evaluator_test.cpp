#include "engine/eval/evaluator.hpp"

#include "engine/board/notation.hpp"
#include "engine/board/rule_choice.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

int value_of(const Evaluation& evaluation, std::string_view fen,
             std::string_view rules = "leiden") {
  return Evaluator(parse_rules(rules), evaluation).evaluate(parse_fen(fen).position).value();
}

Position transformed(const Position& position, bool swap_sides) {
  Position result;
  for (const Square square : squares_in(position.occupied())) {
    const Piece piece = *position.piece_on(square);
    if (swap_sides) {
      result.put(make_piece(~color_of(piece), animal_of(piece)), rotated(square));
    } else {
      result.put(piece, mirrored(square));
    }
  }
  result.set_side_to_move(swap_sides ? ~position.side_to_move() : position.side_to_move());
  return result;
}

TEST_CASE("the value is the same for either colour and in the mirror") {
  const Evaluation evaluation{.uses_network = GENERATE(true, false)};
  testing::RandomPositions random(4);
  for (int trial = 0; trial < 20; ++trial) {
    const Evaluator evaluator(random.rules(), evaluation);
    for (int i = 0; i < 200; ++i) {
      const Position position = random.position(2 + random.below(15));
      CAPTURE(to_fen(position));
      const Score score = evaluator.evaluate(position);
      REQUIRE_FALSE(score.is_decisive());
      REQUIRE(evaluator.evaluate(transformed(position, true)) == score);
      REQUIRE(evaluator.evaluate(transformed(position, false)) == score);
    }
  }
}

TEST_CASE("an updated state gives the value of a fresh one") {
  testing::RandomPositions random(5);
  const Evaluation evaluation{.uses_network = GENERATE(true, false)};
  const Evaluator evaluator(Rules(), evaluation);
  Evaluator::State before;
  Evaluator::State after;
  for (int trial = 0; trial < 1000; ++trial) {
    const Position position = random.position(2 + random.below(15));
    evaluator.start(position, before);
    for (const Move move : legal_moves(Rules(), position)) {
      const Position next = position.after(move);
      evaluator.after_move(position, before, move, next, after);
      REQUIRE(after.score == evaluator.evaluate(next));
    }
  }
}

TEST_CASE("walking distances know who swims and who leaps") {
  const auto from_b3 = [](Animal animal) {
    const auto distances =
        walking_distances(Rules(), make_piece(Color::white, animal), make_square(1, 6));
    return int{distances[index_of(make_square(1, 2))]};
  };
  CHECK(from_b3(Animal::lion) == 1);
  CHECK(from_b3(Animal::rat) == 4);
  CHECK(from_b3(Animal::elephant) == 6);
}

TEST_CASE("the stronger of the wolf and the dog depends on the rules") {
  const Evaluation evaluation{.uses_network = GENERATE(true, false)};
  constexpr std::string_view kDogAgainstWolf = "7/2w4/7/7/7/7/7/4D2/7 w";
  CHECK(value_of(evaluation, kDogAgainstWolf, "leiden") >
        value_of(evaluation, kDogAgainstWolf, "common"));
}

TEST_CASE("a runner that cannot be caught outweighs a stronger piece") {
  const Evaluation evaluation{.uses_network = GENERATE(true, false)};
  CHECK(value_of(evaluation, "7/7/2C4/7/6p/7/7/7/7 w") > 0);
  CHECK(value_of(evaluation, "7/4p2/7/7/C6/7/7/7/7 w") < 0);
}

TEST_CASE("mate scores count moves as UCI does") {
  CHECK(Score::win_in(1).mate_moves() == 1);
  CHECK(Score::win_in(19).mate_moves() == 10);
  CHECK(Score::loss_in(12).mate_moves() == -6);
  CHECK_FALSE(Score::table_win_in(1).mate_moves());
}

}  // namespace
}  // namespace leaper
