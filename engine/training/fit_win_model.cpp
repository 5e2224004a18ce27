#include "engine/training/fit_win_model.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace leaper::training {
namespace {

constexpr int kScoreGrain = 10;
constexpr int kLargestFittedScore = 1'500;

/// Only so many plies count after the start or a capture. Drawn games are long, and would otherwise
/// supply most of the positions, so that a lead that is new would be underrated.
constexpr int kFreshPlies = 8;

constexpr int kSmallestParameter = 10;
constexpr int kLargestParameter = 5'000;

}  // namespace

void WinModelFit::add(const ScoredGame& game) {
  // The result says little of the positions before a random move.
  const auto last_random =
      std::ranges::find_if(game.moves.rbegin(), game.moves.rend(), &ScoredMove::is_random);
  auto skipped = game.moves.rend() - last_random;
  Position position = game.start;
  position.set_quiet_plies(0);
  Wdl result = game.result;
  for (const ScoredMove& played : game.moves) {
    const int score = played.score.value();
    if (skipped-- <= 0 && position.quiet_plies() < kFreshPlies &&
        std::abs(score) <= kLargestFittedScore) {
      const auto grains = static_cast<int>(std::lround(static_cast<double>(score) / kScoreGrain));
      ++results_[{position.piece_count(), grains * kScoreGrain}][index_of(result) + 1];
      ++positions_;
    }
    position.play(played.move);
    result = -result;
  }
}

double WinModelFit::loss(const WinModel& model) const {
  double sum = 0;
  for (const auto& [key, counts] : results_) {
    const auto [pieces, score] = key;
    const double win = model.win_probability(score, pieces);
    const double defeat = model.win_probability(-score, pieces);
    const std::array chances = {defeat, 1 - win - defeat, win};
    for (std::size_t i = 0; i < counts.size(); ++i) {
      sum -= static_cast<double>(counts[i]) * std::log(std::max(chances[i], 1e-12));
    }
  }
  return sum / static_cast<double>(positions_);
}

/// Four numbers and a smooth loss: trying each up and down, in ever smaller steps, is enough.
WinModel WinModelFit::best_model() const {
  if (positions_ == 0) throw std::runtime_error("there are no positions to fit the model to");
  WinModel model;
  double least = loss(model);
  const auto improves = [&](int& number, int change) {
    const int before = number;
    number = std::clamp(number + change, kSmallestParameter, kLargestParameter);
    const double tried = loss(model);
    const bool is_better = tried < least;
    if (!is_better) number = before;
    least = std::min(least, tried);
    return is_better;
  };
  for (int step = 64; step > 0;) {
    bool has_moved = false;
    for (WinModel::Ramp* ramp : {&model.even_chance, &model.spread}) {
      for (int* number : {&ramp->with_none, &ramp->with_all}) {
        has_moved |= improves(*number, step) || improves(*number, -step);
      }
    }
    if (!has_moved) step /= 2;
  }
  return model;
}

}  // namespace leaper::training
