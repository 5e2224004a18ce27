#pragma once

// The flags and output lines that the commands which fit something have in common.

#include <string>
#include <vector>

#include "engine/training/fit.hpp"
#include "protocol/cli/core/subcommand.hpp"

namespace leaper {

void declare_game_files(Flags& flags, std::vector<std::string>& files);
void declare_fraction(Flags& flags, const std::string& name, float& target, std::string help);

/// What a fit reads and writes.
struct FitFiles {
  /// `what` is the kind of file that is written.
  void declare(Flags& flags, const std::string& what);

  /// Throws UsageError if writing the output would lose something.
  void check() const;

  std::vector<std::string> games;
  std::string output;
  std::string parent;
  bool may_overwrite = false;
};

void print_sample_counts(std::size_t training, std::size_t held_out);
void print_epoch(const training::EpochReport& report);

}  // namespace leaper
