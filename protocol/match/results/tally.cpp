#include "protocol/match/results/tally.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "engine/support/text.hpp"

namespace leaper::match {
namespace {

int first_engines_half_points(GameResult result, const Fixture& fixture) {
  if (result == GameResult::draw) return 1;
  return (result == GameResult::white_wins) != fixture.is_return_game ? 2 : 0;
}

void count_game(Results& results, int half_points) {
  results.losses += half_points == 0 ? 1 : 0;
  results.draws += half_points == 1 ? 1 : 0;
  results.wins += half_points == 2 ? 1 : 0;
}

}  // namespace

std::int64_t parse_game_number(std::string_view text) {
  return parse_integer(text, "a game's number", 1, 1'000'000'000'000);
}

Tally::Tally(std::vector<std::string> names, Format format, const std::optional<Sprt>& sprt)
    : names_(std::move(names)),
      schedule_(static_cast<int>(names_.size()), format),
      pairings_(schedule_.pairings().size()),
      forfeits_(names_.size()) {
  if (sprt) sprt_ = SprtState{*sprt};
}

void Tally::add(const GameSummary& game) {
  if (game.result == GameResult::unfinished) {
    throw std::invalid_argument(fmt::format("game {} has no result", game.number));
  }
  if (has_game(game.number)) {
    throw std::invalid_argument(fmt::format("game {} is there twice", game.number));
  }
  const Fixture fixture = schedule_.fixture(game.number);
  const int half_points = first_engines_half_points(game.result, fixture);
  games_.push_back(game);
  half_points_[game.number] = half_points;
  distinct_games_.emplace(fixture.white, fixture.black, game.fingerprint);
  ++terminations_[index_of(game.termination)];

  count_game(pairings_[fixture.pairing].all, half_points);
  if (const auto loser = forfeiter(game, fixture)) {
    ++forfeits_[*loser][index_of(game.termination)];
  } else {
    count_game(pairings_[fixture.pairing].played_out, half_points);
  }
  if (has_game(fixture.partner())) {
    count_pair(fixture.pairing, half_points + half_points_[fixture.partner()]);
  }
}

Results Tally::of_engine(int engine) const {
  Results total;
  for (std::size_t i = 0; i < pairings_.size(); ++i) {
    const Pairing& pairing = schedule_.pairings()[i];
    if (pairing.first == engine) total += pairings_[i].all;
    if (pairing.second == engine) total += pairings_[i].all.from_other_side();
  }
  return total;
}

void Tally::count_pair(int pairing, int half_points) {
  Pentanomial& pairs = pairings_[pairing].all.pairs;
  ++pairs[half_points];
  if (sprt_ && sprt_->decision == SprtDecision::undecided) {
    sprt_->llr = sprt_->test.log_likelihood_ratio(pairs);
    sprt_->decision = sprt_->test.decide(sprt_->llr);
  }
}

std::optional<int> forfeiter(const GameSummary& game, const Fixture& fixture) {
  if (!is_forfeit(game.termination)) return std::nullopt;
  return game.result == GameResult::white_wins ? fixture.black : fixture.white;
}

}  // namespace leaper::match
