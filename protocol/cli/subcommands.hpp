#pragma once

#include <span>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

/// In the order of `leaper --help`.
std::span<const SubcommandEntry> subcommands();

}  // namespace leaper
