// `train fit`.

#include <fmt/format.h>

#include "engine/system/draft_file.hpp"
#include "engine/training/fit.hpp"
#include "protocol/cli/core/console.hpp"
#include "protocol/cli/train/fitting.hpp"
#include "protocol/cli/train/train.hpp"
#include "protocol/io/signals.hpp"

namespace leaper {
namespace {

class TrainFit final : public Subcommand {
 public:
  void declare(Flags& flags) override {
    files_.declare(flags, "network");
    flags.integer("--width", "N", width_, network::kWidthStep, network::kMaxWidth,
                  "Hidden units for each view, a multiple of 32; as in --from, or else 128");
    flags.integer("--epochs", "N", settings_.epochs, 1, 100'000, "Passes over the games");
    declare_fraction(flags, "--rate", settings_.rate, "The learning rate at the start");
    declare_fraction(flags, "--decay", settings_.decay, "The weight decay");
    declare_fraction(flags, "--lambda", lambda_,
                     "0 learns each position's score, 1 the game's result");
    flags.integer("--seed", "N", settings_.seed, 0, INT64_MAX, "For first weights and shuffling");
    declare_threads(flags, settings_.threads);
    flags.footer = "The same command resumes a stopped run, from F.checkpoint.";
  }

  int run(const SharedFlags& /*shared*/) override {
    check_flags();
    if (!files_.parent.empty()) {
      settings_.parent = files_.parent == "built-in"
                             ? network::built_in()
                             : std::make_shared<network::Network>(network::load(files_.parent));
    }
    settings_.width = width_.value_or(settings_.parent ? settings_.parent->width : settings_.width);
    settings_.checkpoint = files_.output + ".checkpoint";

    training::DataSet data = training::read_data_set(files_.games, lambda_);
    print_sample_counts(data.training.size(), data.held_out.size());
    if (settings_.parent) print_loss("from", data, *settings_.parent);
    const io::StopSignals signals;
    settings_.stop = signals.token();
    const network::Network network = training::fit(data, settings_, print_epoch);
    signals.die_if_signalled();
    replace_file(files_.output, encode(network));
    std::filesystem::remove(settings_.checkpoint);
    print_loss("wrote " + escape(files_.output), data, network);
    return kExitDone;
  }

 private:
  void check_flags() const {
    if (width_ && *width_ % network::kWidthStep != 0) {
      throw UsageError(
          fmt::format("--width must be a multiple of {}, not {}", network::kWidthStep, *width_));
    }
    files_.check();
  }

  static void print_loss(const std::string& what, const training::DataSet& data,
                         const network::Network& network) {
    print_results(fmt::format("{} width {} held-out {:.6f}\n", what, network.width,
                              training::held_out_loss(data, network)));
  }

  FitFiles files_;
  std::optional<int> width_;
  float lambda_ = 0.8F;
  training::FitSettings settings_;
};

}  // namespace

std::unique_ptr<Subcommand> make_train_fit() { return std::make_unique<TrainFit>(); }

}  // namespace leaper
