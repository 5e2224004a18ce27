#include "protocol/cli/train/fitting.hpp"

#include <fmt/format.h>

#include "engine/system/draft_file.hpp"
#include "engine/system/files.hpp"
#include "protocol/cli/core/console.hpp"

namespace leaper {

void declare_game_files(Flags& flags, std::vector<std::string>& files) {
  const auto read = [&files](const Flag::Words& words) {
    files.insert(files.end(), words.begin(), words.end());
  };
  flags.words("GAMES", "", read, "Files from `train generate`").required = true;
}

void declare_fraction(Flags& flags, const std::string& name, float& target, std::string help) {
  const auto read = [name, &target](const std::string& word) {
    target = static_cast<float>(parse_decimal(word, name, 0, 1));
  };
  flags.value(name, "X", read, std::move(help)).shown_default = fmt::to_string(target);
}

void FitFiles::declare(Flags& flags, const std::string& what) {
  declare_game_files(flags, games);
  flags.text("--out", "F", output, "The " + what + " file to write").required = true;
  flags.text("--from", "F", parent, "A " + what + " to start from, or 'built-in'");
  flags.toggle("--overwrite", may_overwrite, "Replace the " + what + " file if it is there");
}

void FitFiles::check() const {
  const auto status = std::filesystem::status(output);
  if (output.empty() || (exists(status) && !is_regular_file(status))) {
    throw UsageError("--out needs the name of an ordinary file, not " + quote(output));
  }
  if (!holds_data(output)) return;
  if (!may_overwrite) {
    throw UsageError(quote(output) + " is there already; --overwrite replaces it");
  }
  for (const std::string& file : games) {
    if (overwrites(output, file)) {
      throw UsageError("--out would replace the games in " + quote(file));
    }
  }
}

void print_sample_counts(std::size_t training, std::size_t held_out) {
  print_results(fmt::format("positions {} held-out {}\n", training, held_out));
}

void print_epoch(const training::EpochReport& report) {
  print_results(fmt::format("epoch {} loss {:.6f} held-out {:.6f}\n", report.epoch,
                            report.training_loss, report.held_out_loss));
}

}  // namespace leaper
