#pragma once

#include <string>
#include <vector>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

/// Takes `--rules` and `--option` out of the words, wherever they stand. Throws UsageError.
///
/// CLI11 cannot do this, since it would take a protocol command's `-1` or `-` for flags too.
SharedFlags take_shared_flags(std::vector<std::string>& words);

inline constexpr std::string_view kSharedFlagsHelp =
    "Everywhere:\n"
    "  --rules NAME                The rule set: leiden (the default) or common\n"
    "  --option NAME=VALUE         Set an engine option or rule switch; may be repeated\n"
    "  -h, --help                  Show the help\n"
    "  --version                   Show the version\n";

}  // namespace leaper
