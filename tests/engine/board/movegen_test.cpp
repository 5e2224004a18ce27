#include "engine/board/movegen.hpp"

#include "engine/board/den_threats.hpp"
#include "engine/board/rule_choice.hpp"
#include "tests/engine/board/plain_generator.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

TEST_CASE("moves agree with a plain generator under random switches") {
  testing::RandomPositions random(1);
  for (int trial = 0; trial < 400; ++trial) {
    const Rules rules = random.rules();
    for (int i = 0; i < 50; ++i) {
      const Position position = random.position(2 + random.below(15));
      CAPTURE(to_string(rules), to_fen(position));
      const MoveList moves = legal_moves(rules, position);
      std::set<std::string> names;
      for (const Move move : moves) names.insert(to_string(move));
      REQUIRE(names == testing::PlainGenerator(rules, position).moves());
      REQUIRE(std::ssize(names) == moves.size());
      REQUIRE(count_legal_moves(rules, position) == moves.size());
    }
  }
}

TEST_CASE("of all 16-bit patterns, only the generated moves are legal") {
  testing::RandomPositions random(2);
  for (int trial = 0; trial < 30; ++trial) {
    const Rules rules = random.rules();
    const Position position = random.position(2 + random.below(15));
    const MoveList moves = legal_moves(rules, position);
    int disagreements = 0;
    for (int bits = 0; bits <= UINT16_MAX; ++bits) {
      const Move move = Move::from_bits(static_cast<std::uint16_t>(bits));
      disagreements += is_legal(rules, position, move) == moves.contains(move) ? 0 : 1;
    }
    CHECK(disagreements == 0);
  }
}

TEST_CASE("playing a move gives the position that its FEN describes, key included") {
  testing::RandomPositions random(3);
  for (int trial = 0; trial < 500; ++trial) {
    const Position position = random.position(2 + random.below(15));
    for (const Move move : legal_moves(Rules(), position)) {
      const Position next = position.after(move);
      REQUIRE(parse_fen(to_fen(next)).position == next);
      REQUIRE(next.quiet_plies() == (position.is_capture(move) ? 0 : 1));
    }
  }
}

TEST_CASE("a trap is open only when it is empty and has no defender beside it") {
  const auto open = [](std::string_view fen) {
    return open_traps(parse_fen(fen).position, Color::white);
  };
  CHECK(open("7/2C4/7/7/7/7/7/7/e6 w") == (bit(make_square(2, 8)) | bit(make_square(3, 7))));
  CHECK(open("7/2C1e2/7/7/7/7/7/7/7 w") == bit(make_square(2, 8)));
  CHECK(open("2r4/2C1e2/7/7/7/7/7/7/7 w") == 0);
}

}  // namespace
}  // namespace leaper
