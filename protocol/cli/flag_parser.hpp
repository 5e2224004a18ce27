#pragma once

#include <span>
#include <string>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

/// Reads the words that follow a subcommand's name into its flags. Throws UsageError.
void parse_flags(const SubcommandEntry& entry, const Flags& flags,
                 std::span<const std::string> words);

/// A subcommand's `--help`.
std::string describe_flags(const SubcommandEntry& entry, const Flags& flags);

}  // namespace leaper
