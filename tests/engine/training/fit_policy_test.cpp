#include "engine/training/fit_policy.hpp"

#include "engine/board/game.hpp"
#include "engine/board/notation.hpp"
#include "engine/training/game_file.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::training {
namespace {

/// Random positions, in which the weakest animal that can step forward does so.
MoveSet marching_moves() {
  testing::RandomPositions random(1);
  MoveSet data{{Rules(), Rules(Preset::common)}};
  while (data.training.size() < 3'000) {
    const auto rules = static_cast<std::uint16_t>(random.below(2));
    const Position position = random.position(6 + random.below(11));
    const int forward = position.side_to_move() == Color::white ? 1 : -1;
    Move chosen;
    for (const Move move : legal_moves(data.rules[rules], position)) {
      if (position.is_capture(move) || rank_of(move.to()) - rank_of(move.from()) != forward)
        continue;
      if (!chosen || move.piece() < chosen.piece()) chosen = move;
    }
    auto& part = data.held_out.size() < 300 ? data.held_out : data.training;
    if (chosen) part.push_back({position, chosen, rules});
  }
  return data;
}

TEST_CASE("a policy learns a simple rule, and a child starts from what its parent knew") {
  MoveSet data = marching_moves();
  const double unfitted = held_out_loss(data, std::make_shared<policy::Policy>());
  std::vector<EpochReport> reports;
  const auto parent = std::make_shared<policy::Policy>(
      fit_policy(data, {.epochs = 3}, [&](const EpochReport& one) { reports.push_back(one); }));
  REQUIRE(reports.size() == 3);
  CHECK(reports.back().held_out_loss == held_out_loss(data, parent));
  CHECK(reports.back().held_out_loss < unfitted / 2);

  // With no learning, the trainer's own loss is that of the policy that the search uses.
  data.training = data.held_out;
  const auto check_losses = [](const EpochReport& one) {
    CHECK(std::abs(one.training_loss - one.held_out_loss) < 0.01);
  };
  CHECK(fit_policy(data, {.rate = 0, .parent = parent}, check_losses) == *parent);
}

TEST_CASE("a policy learns neither from captures nor from random moves") {
  Game game(Rules(), {parse_fen("l5t/7/7/7/7/c6/E6/7/T5L w").position});
  ScoredGame scored{game.rules().switches(), game.position()};
  for (const std::string_view move : {"a3a4", "a9a8", "g1g2", "g9g8"}) {
    game.play(move);
    scored.moves.push_back({game.moves().back(), Score(), move == "g1g2"});
  }
  const testing::TemporaryDirectory folder;
  const std::vector<std::string> files = {folder / "games"};
  testing::write_file(files[0], game_file_header() + encode_batch({{0, 0}, {scored}}) +
                                    encode_batch({{0, 1}, {scored, scored}}));
  const MoveSet data = read_move_set(files);
  REQUIRE(data.training.size() == 2);
  CHECK(data.training[0].move == game.moves()[1]);
  CHECK(data.training[1].move == game.moves()[3]);
  CHECK(data.held_out.size() == 4);
}

}  // namespace
}  // namespace leaper::training
