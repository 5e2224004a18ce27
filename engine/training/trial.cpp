#include "engine/training/trial.hpp"

#include "engine/training/self_play.hpp"

namespace leaper::training {
namespace {

/// From a level start both games are mostly drawn, whoever is better.
constexpr HeadStart kTellingStart{.least = 190, .most = 400, .fewest_pieces = 12};
constexpr std::uint64_t kNodesToJudgeStart = 1'000;
constexpr int kResignScore = 900;

}  // namespace

int play_pair(const TrialSettings& settings, const Tuning& first, const Tuning& second,
              Random& random) {
  const Rules rules =
      settings.rules.value_or(Rules(random.happens(50) ? Preset::leiden : Preset::common));
  std::array<Engine, 2> engines;
  const auto contestant = [&](int index, const Tuning& tuning) {
    Contestant made{engines[index], self_play_request(settings.search, settings.nodes)};
    made.request.limits = {.nodes = settings.nodes};
    made.request.options.tuning = tuning;
    return made;
  };
  const Contestant one = contestant(0, first);
  const Contestant other = contestant(1, second);

  Contestant judge = contestant(0, settings.search.tuning);
  judge.request.limits = {.nodes = kNodesToJudgeStart};
  const Position start = open_start(rules, judge, kTellingStart, random);

  const auto whites_lead = [&](const Contestant& white, const Contestant& black) {
    for (Engine& engine : engines) engine.clear();
    const Wdl result =
        play_game(rules, start, {white, black}, {.resign_score = kResignScore}, random).result;
    return index_of(start.side_to_move() == Color::white ? result : -result);
  };
  const int as_white = whites_lead(one, other);
  return as_white - whites_lead(other, one);
}

}  // namespace leaper::training
