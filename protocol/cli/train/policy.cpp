// `train policy`.

#include <fmt/format.h>

#include "engine/system/draft_file.hpp"
#include "engine/training/fit_policy.hpp"
#include "protocol/cli/core/console.hpp"
#include "protocol/cli/train/fitting.hpp"
#include "protocol/cli/train/train.hpp"

namespace leaper {
namespace {

class TrainPolicy final : public Subcommand {
 public:
  void declare(Flags& flags) override {
    files_.declare(flags, "policy");
    flags.integer("--epochs", "N", settings_.epochs, 1, 100'000, "Passes over the games");
    declare_fraction(flags, "--rate", settings_.rate, "The learning rate at the start");
    flags.integer("--seed", "N", settings_.seed, 0, INT64_MAX, "For first weights and shuffling");
    flags.footer = "--option PolicyFile=F plays with the result.";
  }

  int run(const SharedFlags& /*shared*/) override {
    files_.check();
    if (!files_.parent.empty()) {
      settings_.parent = files_.parent == "built-in"
                             ? policy::built_in()
                             : std::make_shared<policy::Policy>(policy::load(files_.parent));
    }
    training::MoveSet data = training::read_move_set(files_.games);
    print_sample_counts(data.training.size(), data.held_out.size());
    if (settings_.parent) {
      print_results(
          fmt::format("from held-out {:.6f}\n", training::held_out_loss(data, settings_.parent)));
    }
    replace_file(files_.output, encode(training::fit_policy(data, settings_, print_epoch)));
    print_results("wrote " + escape(files_.output) + "\n");
    return kExitDone;
  }

 private:
  FitFiles files_;
  training::PolicySettings settings_;
};

}  // namespace

std::unique_ptr<Subcommand> make_train_policy() { return std::make_unique<TrainPolicy>(); }

}  // namespace leaper
