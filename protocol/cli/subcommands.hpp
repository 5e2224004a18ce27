#pragma once

#include <span>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

/// In the order of `leaper --help`.
std::span<const SubcommandEntry> subcommands();

/// Removes the name of the subcommand that the words begin with, if they do.
const SubcommandEntry* take_subcommand(std::vector<std::string>& words);

}  // namespace leaper
