#include "engine/eval/win_chances.hpp"

#include <algorithm>
#include <cmath>

#include "engine/board/types.hpp"

namespace leaper {

int WinModel::Ramp::at(int pieces) const {
  return with_none + (with_all - with_none) * pieces / kPieceCount;
}

double WinModel::win_probability(int score, int pieces) const {
  return 1 /
         (1 + std::exp(static_cast<double>(even_chance.at(pieces) - score) / spread.at(pieces)));
}

WinChances chances_of(Score score, int pieces) {
  if (score.is_win()) return {1000, 0, 0};
  if (score.is_loss()) return {0, 0, 1000};
  const auto thousandths = [pieces](int value) {
    return static_cast<int>(std::lround(1000 * WinModel().win_probability(value, pieces)));
  };
  const int win = thousandths(score.value());
  const int loss = thousandths(-score.value());
  return {win, 1000 - win - loss, loss};
}

Score in_centipawns(Score score, int pieces) {
  if (score.is_decisive()) return score;
  return Score(std::clamp(score.value() * 100 / WinModel().even_chance.at(pieces),
                          -Score::kLargestEstimate, Score::kLargestEstimate));
}

double expected_points(Score centipawns, int pieces) {
  if (centipawns.is_decisive()) return centipawns.is_win() ? 1 : 0;
  const WinModel model;
  const int score = centipawns.value() * model.even_chance.at(pieces) / 100;
  return 0.5 + (model.win_probability(score, pieces) - model.win_probability(-score, pieces)) / 2;
}

}  // namespace leaper
