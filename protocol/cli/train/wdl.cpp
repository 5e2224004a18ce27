// `train wdl`.

#include <fmt/format.h>

#include "engine/training/fit_win_model.hpp"
#include "engine/training/game_file.hpp"
#include "protocol/cli/core/console.hpp"
#include "protocol/cli/train/fitting.hpp"
#include "protocol/cli/train/train.hpp"

namespace leaper {
namespace {

class TrainWdl final : public Subcommand {
 public:
  void declare(Flags& flags) override {
    declare_game_files(flags, files_);
    flags.footer = "Make the games with `train generate --random-moves 0 --play-out`.";
  }

  int run(const SharedFlags& /*shared*/) override {
    training::WinModelFit fit;
    for (const std::string& file : files_) {
      training::read_game_file(file, [&](const training::Batch& batch) {
        for (const training::ScoredGame& game : batch.games) fit.add(game);
      });
    }
    const WinModel fitted = fit.best_model();
    const auto describe = [&](std::string_view name, const WinModel& model) {
      return fmt::format("{} even_chance {} {} spread {} {} loss {:.5f}\n", name,
                         model.even_chance.with_none, model.even_chance.with_all,
                         model.spread.with_none, model.spread.with_all, fit.loss(model));
    };
    print_results(fmt::format("positions {}\n{}{}", fit.positions(), describe("built-in", {}),
                              describe("fitted", fitted)));
    return kExitDone;
  }

 private:
  std::vector<std::string> files_;
};

}  // namespace

std::unique_ptr<Subcommand> make_train_wdl() { return std::make_unique<TrainWdl>(); }

}  // namespace leaper
