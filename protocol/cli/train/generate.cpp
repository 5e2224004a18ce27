// `train generate`.

#include <fmt/format.h>

#include "engine/training/generate.hpp"
#include "protocol/api/leaper.hpp"
#include "protocol/cli/core/console.hpp"
#include "protocol/cli/train/train.hpp"
#include "protocol/io/signals.hpp"

namespace leaper {
namespace {

class TrainGenerate final : public Subcommand {
 public:
  void declare(Flags& flags) override {
    flags.text("FILE", "", settings_.file, "The file to add the games to").required = true;
    flags.integer("--games", "N", settings_.games, 1, 1'000'000'000,
                  "Games to play, rounded up to a multiple of 50");
    flags.integer("--nodes", "N", settings_.nodes, 1, 1'000'000'000, "About this many for a move");
    flags.integer("--random-moves", "PERCENT", settings_.random_move_percent, 0, 100,
                  "How often a move is random, for variety");
    flags.integer("--plies", "N", settings_.plies, 0, 10'000,
                  "Play only this many from each start, and take the starts from quick games");
    flags.toggle("--play-out", settings_.plays_out, "Cut no dull game short, as `train wdl` needs");
    flags.integer("--seed", "N", settings_.seed, 0, INT64_MAX, "Another seed gives other games");
    declare_threads(flags, settings_.threads);
    flags.footer =
        "The games mix both rule sets and all switches, unless --rules or a switch is given.\n"
        "--option EvalFile=F plays with that network. The same command resumes a stopped run.";
  }

  int run(const SharedFlags& shared) override {
    if (shared.rules_given) settings_.switches = shared.rules().switches();
    settings_.search = shared.options.search;
    SharedResources resources;
    if (settings_.search.tablebase_pieces > 0) {
      settings_.oracle_for = [&](const Rules& rules) {
        const std::shared_ptr<Tables> opened =
            resources.open_tables(rules, shared.options.tablebase_path);
        opened->wait_until_solved();
        return opened;
      };
    }

    const io::StopSignals signals;
    settings_.stop = signals.token();
    const training::GenerateProgress total =
        training::generate(settings_, [this](const auto& progress) { show(progress); });
    progress_line_.clear();
    signals.die_if_signalled();
    print_results(fmt::format("games {} positions {} draws {} resumed {}\n", total.games,
                              total.positions, total.draws, total.games_resumed));
    return kExitDone;
  }

 private:
  void show(const training::GenerateProgress& progress) {
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    progress_line_.show(
        fmt::format("{} of {} games, {} positions, {:.0f} games a second", progress.games,
                    settings_.games, progress.positions,
                    static_cast<double>(progress.games - progress.games_resumed) / time.count()));
  }

  training::GenerateSettings settings_;
  TimePoint start_ = std::chrono::steady_clock::now();
  ProgressLine progress_line_;
};

}  // namespace

std::unique_ptr<Subcommand> make_train_generate() { return std::make_unique<TrainGenerate>(); }

}  // namespace leaper
