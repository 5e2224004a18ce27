#include "engine/training/fit.hpp"

#include <cmath>

#include "engine/board/game.hpp"
#include "engine/board/notation.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/training/fit_win_model.hpp"
#include "engine/training/gradient.hpp"
#include "tests/engine/eval/random_network.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::training {
namespace {

/// Random positions under a few sets of rules, with the scores that `judge` gives them.
std::vector<Sample> judged_samples(int count, auto judge) {
  testing::RandomPositions random(1);
  const std::array rule_sets = {Rules(), Rules(Preset::common), random.rules()};
  std::vector<Sample> samples;
  while (std::ssize(samples) < count) {
    const Rules& rules = rule_sets[random.below(3)];
    const Position position = random.position(2 + random.below(15));
    const MoveList moves = legal_moves(rules, position);
    if (moves.empty()) continue;
    append_samples({rules.switches(), position, {{moves[0], judge(rules, position)}}}, rules, 0,
                   samples);
  }
  return samples;
}

Score by_head_count(const Rules& /*rules*/, const Position& position) {
  return Score(100 * (2 * std::popcount(position.occupied(position.side_to_move())) -
                      position.piece_count()));
}

DataSet head_count_data() {
  const std::vector<Sample> samples = judged_samples(1'200, by_head_count);
  return {0, {samples.begin() + 200, samples.end()}, {samples.begin(), samples.begin() + 200}};
}

TEST_CASE("a target blends the scores to come, up to a random move") {
  Game game;
  ScoredGame scored{game.rules().switches(), game.position(), {}, Wdl::win};
  for (const std::string_view move : {"a1a2", "a9a8", "g1g2", "g9g8"}) {
    game.play(move);
    scored.moves.push_back({game.moves().back(), Score()});
  }
  const auto targets = [&](float lambda) {
    std::vector<Sample> samples;
    append_samples(scored, game.rules(), lambda, samples);
    std::vector<long> in_32nds(samples.size());
    std::ranges::transform(samples, in_32nds.begin(), [](const Sample& one) {
      return std::lround(32 * one.expected_score());
    });
    return in_32nds;
  };
  CHECK(targets(0) == std::vector<long>{16, 16, 16, 16});
  CHECK(targets(1) == std::vector<long>{32, 0, 32, 0});
  CHECK(targets(0.5) == std::vector<long>{17, 14, 20, 8});
  scored.moves[1].is_random = true;
  CHECK(targets(0.5) == std::vector<long>{16, 16, 20, 8});
}

TEST_CASE("the trainer's network is the one that the search uses") {
  const auto network = std::make_shared<network::Network>(testing::random_network(32, 25, 2));
  const auto samples = judged_samples(100, [&](const Rules& rules, const Position& position) {
    return Evaluator(rules, {.network = network}).evaluate(position);
  });
  CHECK(summed_loss(to_matrix(*network), samples) / 100 < 1e-6);
  CHECK(to_network(to_matrix(*network)).input_weights == network->input_weights);
}

TEST_CASE("the gradient is the slope of the loss") {
  Matrix weights = to_matrix(testing::random_network(32, 40, 3));
  const auto samples = judged_samples(20, by_head_count);
  Matrix gradient(weights.rows, weights.width);
  summed_loss(weights, samples, &gradient);

  int checked = 0;
  for (std::size_t i = 0; i < weights.values.size(); ++i) {
    const bool is_picked = i % 23 == 0 || i / weights.width == kBiasRow;
    if (!is_picked || std::abs(gradient.values[i]) < 0.005) continue;
    constexpr float kNudge = 0.001F;
    const auto loss_at = [&, held = weights.values[i]](float change) {
      weights.values[i] = held + change;
      return summed_loss(weights, samples);
    };
    const double slope = (loss_at(kNudge) - loss_at(-kNudge)) / (2 * kNudge);
    loss_at(0);
    CAPTURE(i, slope);
    CHECK(std::abs(slope - gradient.values[i]) < 0.001 + 0.02 * std::abs(slope));
    ++checked;
  }
  CHECK(checked > 50);
}

TEST_CASE("a fit learns a simple rule, and a wider child starts from what its parent knew") {
  DataSet data = head_count_data();
  const double unfitted = held_out_loss(data, network::Network(32));
  const auto parent = std::make_shared<network::Network>(
      fit(data, {.width = 32, .epochs = 40, .rate = 0.004F, .threads = 2}));
  CHECK(held_out_loss(data, *parent) < unfitted / 4);

  const network::Network child = fit(data, {.width = 64, .epochs = 1, .rate = 0, .parent = parent});
  CHECK(std::equal(&child.input_weights[64], &child.input_weights[96], &parent->input_weights[32]));
}

TEST_CASE("a stopped fit resumes to the network of an unbroken one") {
  const testing::TemporaryDirectory folder;
  FitSettings settings{.width = 32, .epochs = 5};
  const auto run = [&](const std::function<void(const EpochReport&)>& on_epoch) {
    DataSet data = head_count_data();
    return fit(data, settings, on_epoch);
  };
  const network::Network unbroken = run({});

  settings.checkpoint = folder / "checkpoint";
  const int last_epoch = GENERATE(1, 4);
  CHECK_THROWS_WITH(run([&](const EpochReport& report) {
                      if (report.epoch == last_epoch) throw std::runtime_error("stopped");
                    }),
                    "stopped");
  CHECK(run([&](const EpochReport& report) { CHECK(report.epoch > last_epoch); }) == unbroken);

  settings.seed = 2;
  CHECK_THROWS_WITH(run({}), testing::containing("other games or settings"));
}

TEST_CASE("a long shuffle gives the win model only its first positions") {
  Game game;
  ScoredGame record{game.rules().switches(), game.position()};
  for (const char* text :
       {"a3a4", "g7g6", "a4a5", "g6g5", "a1a2", "g9g8", "g1g2", "a9a8", "g3g4", "a7a6"}) {
    record.moves.push_back({parse_move(game.rules(), game.position(), text), Score(100)});
    game.play(record.moves.back().move);
  }
  WinModelFit fit;
  fit.add(record);
  CHECK(fit.positions() == 8);
}

TEST_CASE("the win model is recovered from games that follow it") {
  const WinModel truth{{150, 400}, {80, 200}};
  testing::RandomPositions positions(4);
  Random random(5);
  WinModelFit fit;
  CHECK_THROWS_WITH(fit.best_model(), testing::containing("no positions"));
  for (const int pieces : {4, 16}) {
    const Position position = positions.position(pieces);
    const Move move = legal_moves(Rules(), position)[0];
    for (int game = 0; game < 20'000; ++game) {
      const int score = 50 * random.between(-12, 12);
      const double lot = random.below(10'000) / 10'000.0;
      const int result = int{lot < truth.win_probability(score, pieces)} -
                         int{1 - lot <= truth.win_probability(-score, pieces)};
      fit.add({{}, position, {{move, Score(score)}}, static_cast<Wdl>(result)});
    }
  }
  const WinModel found = fit.best_model();
  for (const int pieces : {4, 16}) {
    CHECK(std::abs(found.even_chance.at(pieces) - truth.even_chance.at(pieces)) < 12);
    CHECK(std::abs(found.spread.at(pieces) - truth.spread.at(pieces)) < 12);
  }
}

}  // namespace
}  // namespace leaper::training
