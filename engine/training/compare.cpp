#include "engine/training/compare.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "engine/support/parallel.hpp"

namespace leaper::training {
namespace {

/// A pair's lead runs from -2 to 2.
double elo_of_lead(double lead) {
  const double score = std::clamp(0.5 + lead / 4, 0.001, 0.999);
  return 400 * std::log10(score / (1 - score));
}

Effect effect_of(double leads, double squared_leads, double pairs) {
  const double mean = leads / pairs;
  const double margin =
      1.96 * std::sqrt(std::max(squared_leads / pairs - mean * mean, 0.0) / pairs);
  return {elo_of_lead(mean), (elo_of_lead(mean + margin) - elo_of_lead(mean - margin)) / 2};
}

}  // namespace

std::vector<Effect> compare(const TrialSettings& settings, std::span<const std::string> changes,
                            const PairPlayer& play,
                            const std::function<void(std::uint64_t)>& on_progress) {
  std::vector<double> leads(changes.size());
  double squared_leads = 0;
  std::uint64_t games = 0;
  std::mutex mutex;
  parallel_for(settings.threads, settings.pairs(), [&](std::size_t pair) {
    Random random(settings.seed, pair);
    std::array sides = {settings.search.tuning, settings.search.tuning};
    std::vector<int> owners;
    for (const std::string& change : changes) {
      Tuning& side = sides[owners.emplace_back(random.below(2))];
      side = parse_tuning(change, side);
    }
    const int lead = play(sides[0], sides[1], random);

    const std::scoped_lock lock(mutex);
    for (std::size_t i = 0; i < leads.size(); ++i) leads[i] += owners[i] == 0 ? lead : -lead;
    squared_leads += lead * lead;
    if (on_progress) on_progress(games += 2);
  });

  std::vector<Effect> effects(leads.size());
  std::ranges::transform(leads, effects.begin(), [&](double lead) {
    return effect_of(lead, squared_leads, static_cast<double>(settings.pairs()));
  });
  return effects;
}

}  // namespace leaper::training
