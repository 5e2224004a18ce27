// Edits to the checkpoint of a fit that has one epoch to go.

#include "engine/training/fit.hpp"
#include "tests/fuzz/edits.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {
namespace {

std::filesystem::path checkpoint_path() { return scratch_folder() / "checkpoint"; }

network::Network run_tiny_fit(const std::function<void(const training::EpochReport&)>& on_epoch) {
  const training::Sample sample{
      .pieces = {3, 900}, .piece_count = 2, .rule_inputs = 1, .target = 9};
  training::DataSet data{.lambda = 0, .training = {sample}, .held_out = {sample}};
  return fit(data, {.width = network::kWidthStep, .epochs = 2, .checkpoint = checkpoint_path()},
             on_epoch);
}

std::string checkpoint_after_one_epoch() {
  std::string file;
  run_tiny_fit([&](const training::EpochReport& report) {
    if (report.epoch == 1) file = read_file(checkpoint_path());
  });
  return file;
}

}  // namespace

bool fuzz_checkpoint(std::string_view input) {
  static const std::string sample = checkpoint_after_one_epoch();
  write_file(checkpoint_path(), resealed(with_edits(sample, input)));
  const auto fitted = unless_refused<std::runtime_error>([] { return run_tiny_fit({}); });
  if (!fitted) return false;
  require(network::decode(encode(*fitted)) == *fitted, "a fit gives a network that loads");
  require(run_tiny_fit({}) == *fitted, "the checkpoint that a fit leaves gives the same network");
  return true;
}

}  // namespace leaper::testing
