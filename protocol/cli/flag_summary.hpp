#pragma once

// The flags as the manual page and completion see them, without the means to read them.

#include <string>
#include <vector>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

struct FlagSummary {
  std::string name;
  std::string value_name;
  std::string help;
  Flag::Takes takes = Flag::Takes::nothing;

  bool is_positional() const { return !name.starts_with('-'); }
};

struct SubcommandSummary {
  std::vector<FlagSummary> flags;
  std::string footer;
};

SubcommandSummary summarise_subcommand(const SubcommandEntry& entry);

/// The flags that work everywhere, by their long names.
std::vector<FlagSummary> summarise_shared_flags();

}  // namespace leaper
