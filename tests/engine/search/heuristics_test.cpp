// The parts of the search that guess, each against a plain statement of what it should do.

#include <set>

#include "engine/board/notation.hpp"
#include "engine/search/draw_rules.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/pruning.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

std::set<unsigned> likely_moves(const Rules& rules, const Position& position,
                                const History& history, const policy::Logits& logits,
                                Leeway leeway) {
  const MoveList moves = legal_moves(rules, position);
  int highest = INT16_MIN;
  for (const Move move : moves) {
    if (!position.is_capture(move)) highest = std::max<int>(highest, logits[heading_of(move)]);
  }
  std::set<unsigned> likely;
  for (const Move move : moves) {
    const int margin = leeway.base + history.score(Move(), move) * leeway.per_history / 1024;
    if (position.is_capture(move) || contains(traps_of(~position.side_to_move()), move.to()) ||
        highest - logits[heading_of(move)] <= std::max(margin, 0)) {
      likely.insert(move.bits());
    }
  }
  return likely;
}

TEST_CASE("policy pruning leaves the captures, the steps into traps, and the likely moves") {
  testing::RandomPositions random(1);
  int pruned = 0;
  for (int round = 0; round < 500; ++round) {
    const Rules rules = random.rules();
    const Position position = random.position(4 + random.below(13));
    const auto history = std::make_unique<History>();
    for (const Move move : legal_moves(rules, position)) {
      history->add(Move(), move, 1024 * (random.below(21) - 10), 1024 * random.below(4));
    }
    const policy::Predictor predictor(rules, policy::built_in());
    policy::Logits logits{};
    predictor.predict(position, logits);
    const Leeway leeway{static_cast<std::int16_t>(random.below(900)), 20};

    MovePicker picker(rules, position, *history, {Move(), Move(), {&predictor, 3000}});
    picker.prune_unlikely([&] { return leeway; });
    std::set<unsigned> given;
    while (const Move move = picker.next()) given.insert(move.bits());
    REQUIRE(given == likely_moves(rules, position, *history, logits, leeway));
    pruned += count_legal_moves(rules, position) - static_cast<int>(given.size());
  }
  CHECK(pruned > 1000);
}

TEST_CASE("a move in a fight is reduced less, and one on a calm board more") {
  const Rules rules;
  const auto reduction_of = [&](std::string_view fen, std::string_view text) {
    const auto nodes = std::make_unique<std::array<Node, 2>>();
    auto& [node, child] = *nodes;
    node.position = parse_fen(fen).position;
    child.previous = parse_move(rules, node.position, text);
    child.position = node.position.after(child.previous);
    return adjusted_for_fight(Tuning(), rules, node, child, 4, 10);
  };
  constexpr std::string_view kApart = "7/7/7/3w3/7/3L3/7/7/C6 w";
  CHECK(reduction_of(kApart, "a1a2") == 5);
  CHECK(reduction_of(kApart, "d4a4") == 3);
  CHECK(reduction_of(kApart, "d4d5") == 2);
  constexpr std::string_view kTouching = "7/7/7/3e3/3L3/7/7/7/C6 w";
  CHECK(reduction_of(kTouching, "a1a2") == 4);
  CHECK(reduction_of(kTouching, "d5d4") == 3);
}

TEST_CASE("an estimate fades steadily, little at first, and to nothing at the move limit") {
  const Game game(Rules(Rules().switches(), GENERATE(20, 200, 1000)));
  const int limit = game.rules().move_limit();
  const DrawRules draws(game, Tuning().fade);
  const auto left_after = [&](int plies) {
    Position position = game.position();
    position.set_quiet_plies(plies);
    return draws.faded(Score(1000), position).value();
  };
  CHECK(left_after(0) == 1000);
  CHECK(left_after(limit / 4) > 970);
  CHECK(left_after(limit / 4) < 1000);
  CHECK(left_after(limit) < 40);
  for (int plies = 1; plies <= limit; ++plies) REQUIRE(left_after(plies) <= left_after(plies - 1));
}

}  // namespace
}  // namespace leaper
