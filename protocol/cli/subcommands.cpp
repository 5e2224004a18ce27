#include "protocol/cli/subcommands.hpp"

namespace leaper {

std::span<const SubcommandEntry> subcommands() {
  static const std::vector<SubcommandEntry> table = {};
  return table;
}

}  // namespace leaper
