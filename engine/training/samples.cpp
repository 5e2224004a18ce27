#include "engine/training/samples.hpp"

#include <cmath>

#include "engine/board/den_threats.hpp"

namespace leaper::training {
namespace {

std::vector<float> targets_of(const ScoredGame& game, float lambda) {
  std::vector<float> targets(game.moves.size());
  const Wdl final_result = game.moves.size() % 2 == 0 ? game.result : -game.result;
  float target = static_cast<float>(index_of(final_result) + 1) / 2;
  for (std::size_t ply = targets.size(); ply-- > 0;) {
    const ScoredMove& played = game.moves[ply];
    const bool trusts_sequel = !played.is_random && !played.score.is_mate();
    target = std::lerp(expected_score_of(played.score), 1 - target, trusts_sequel ? lambda : 0);
    targets[ply] = target;
  }
  return targets;
}

Sample sample_of(const Rules& rules, const Position& position, float target) {
  Sample sample{.pieces = {},
                .piece_count = 0,
                .rule_inputs = network::rule_inputs_of(rules),
                .target = static_cast<std::uint16_t>(std::lround(target * Sample::kCertainWin))};
  for (const Color color : kColors) {
    for (const Animal animal : animals_in(position.animals(color))) {
      const Piece piece = make_piece(color, animal);
      sample.pieces[sample.piece_count++] =
          network::seen_by(position.side_to_move(), rules, piece, position.square_of(piece))
              .input();
    }
  }
  return sample;
}

}  // namespace

float expected_score_of(Score score) {
  if (score.is_decisive()) return score.is_win() ? 1 : 0;
  return 1 / (1 + std::exp(static_cast<float>(-score.value()) / Score::kUnitsPerLogit));
}

void append_samples(const ScoredGame& game, const Rules& rules, float lambda,
                    std::vector<Sample>& samples) {
  const std::vector<float> targets = targets_of(game, lambda);
  Position position = game.start;
  for (std::size_t ply = 0; ply < targets.size(); ++ply) {
    if (!in_check(position) && !can_enter_den(position)) {
      samples.push_back(sample_of(rules, position, targets[ply]));
    }
    position.play(game.moves[ply].move);
  }
}

}  // namespace leaper::training
