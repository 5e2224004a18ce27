#include "engine/training/generate.hpp"

#include <fmt/format.h>

#include <mutex>
#include <unordered_set>

#include "engine/eval/network/network.hpp"
#include "engine/eval/policy/policy.hpp"
#include "engine/support/checksum.hpp"
#include "engine/system/files.hpp"
#include "engine/system/output_file.hpp"
#include "engine/system/parallel.hpp"
#include "engine/training/game_file.hpp"
#include "engine/training/self_play.hpp"
#include "engine/training/start_position.hpp"

namespace leaper::training {
namespace {

constexpr int kAnyRulesPercent = 10;

/// Games are decided in uneven middle games, so most of them start there.
constexpr HeadStart kUnevenStart{.least = 100, .fewest_pieces = 11};
constexpr int kUnevenStartPercent = 75;

/// The quick games that short ones start from take about a fifth of the time.
constexpr std::uint64_t kNodesOverScouts = 16;

std::uint64_t recipe_of(const GenerateSettings& settings) {
  const Evaluation& evaluation = settings.search.evaluation;
  const std::uint64_t usual = checksum_of(
      fmt::format("{} {} {} {} {} {} {}", settings.seed, settings.nodes,
                  settings.random_move_percent, to_string(settings.search.tuning),
                  settings.switches ? settings.switches->to_string() : "mixed",
                  evaluation.uses_network ? encode(*evaluation.chosen_network()) : "written",
                  encode(*evaluation.chosen_policy())));
  return usual + 2 * settings.plies + std::uint64_t{settings.plays_out};
}

SwitchValues random_switches(Random& random) {
  if (random.happens(kAnyRulesPercent)) return {random.next()};
  return switches_of(random.happens(50) ? Preset::leiden : Preset::common);
}

Position any_start(const Rules& rules, const Contestant& judge, Random& random) {
  const HeadStart wanted = random.happens(kUnevenStartPercent) ? kUnevenStart : HeadStart();
  return open_start(rules, judge, wanted, random);
}

Batch play_batch(const GenerateSettings& settings, BatchId id) {
  Random random(id.recipe, id.number);
  // With no move limit no estimate fades, so a score depends on the board alone.
  const Rules rules(settings.switches.value_or(random_switches(random)),
                    settings.plays_out ? kDefaultMoveLimit : 0);
  const auto oracle = settings.oracle_for ? settings.oracle_for(rules) : nullptr;
  Engine engine;
  const Contestant player{engine, self_play_request(settings.search, settings.nodes, oracle.get())};
  Contestant scout = player;
  scout.request.limits.soft_nodes = settings.nodes / kNodesOverScouts;

  std::vector<Position> starts;
  Batch batch{id};
  while (batch.games.size() < kGamesPerBatch && !settings.stop.stop_requested()) {
    GameHabits habits{.random_move_percent = settings.random_move_percent,
                      .plays_out = settings.plays_out};
    if (settings.plies == 0) {
      starts = {any_start(rules, player, random)};
    } else if (starts.empty()) {
      const Position start = any_start(rules, scout, random);
      starts = starts_along(play_game(rules, start, {scout, scout}, habits, random), random);
    }
    if (settings.plies > 0) habits.most_plies = settings.plies;
    batch.games.push_back(play_game(rules, starts.back(), {player, player}, habits, random));
    starts.pop_back();
  }
  return batch;
}

void count_batch(const Batch& batch, GenerateProgress& progress) {
  for (const ScoredGame& game : batch.games) {
    ++progress.games;
    progress.positions += game.moves.size();
    progress.draws += std::uint64_t{game.result == Wdl::draw};
  }
}

}  // namespace

GenerateProgress generate(const GenerateSettings& settings,
                          const std::function<void(const GenerateProgress&)>& on_progress) {
  const std::uint64_t recipe = recipe_of(settings);
  GenerateProgress progress;
  std::unordered_set<std::uint64_t> done;
  OutputFile file(settings.file, "run");
  const auto note_batch = [&](const Batch& batch) {
    if (batch.id.recipe == recipe && done.insert(batch.id.number).second) {
      count_batch(batch, progress);
    }
  };
  const std::size_t whole_bytes =
      holds_data(settings.file) ? read_game_file(settings.file, note_batch) : 0;
  file.truncate(whole_bytes);
  if (whole_bytes == 0) file.append(game_file_header());
  progress.games_resumed = progress.games;

  std::mutex mutex;
  bool has_failed = false;
  const std::uint64_t batches = (settings.games + kGamesPerBatch - 1) / kGamesPerBatch;
  parallel_for(settings.threads, batches, [&](std::size_t number) {
    if (done.contains(number) || settings.stop.stop_requested()) return;
    const Batch batch = play_batch(settings, {recipe, number});
    if (batch.games.size() < kGamesPerBatch) return;
    const std::scoped_lock lock(mutex);
    // After a failed write the file ends in part of a batch, which nothing may follow.
    if (std::exchange(has_failed, true)) return;
    file.append(encode_batch(batch));
    has_failed = false;
    count_batch(batch, progress);
    if (on_progress) on_progress(progress);
  });
  return progress;
}

}  // namespace leaper::training
