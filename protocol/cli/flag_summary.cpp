#include "protocol/cli/flag_summary.hpp"

#include <sstream>

#include "protocol/cli/shared_flags.hpp"
#include "protocol/session/words.hpp"

namespace leaper {

SubcommandSummary summarise_subcommand(const SubcommandEntry& entry) {
  const std::unique_ptr<Subcommand> subcommand = entry.make();
  Flags flags;
  subcommand->declare(flags);
  SubcommandSummary summary{.flags = {}, .footer = flags.footer};
  for (const Flag& flag : flags.all()) {
    summary.flags.push_back({flag.name, flag.value_name, flag.help, flag.takes});
  }
  return summary;
}

std::vector<FlagSummary> summarise_shared_flags() {
  std::vector<FlagSummary> flags;
  std::istringstream help{std::string(kSharedFlagsHelp)};
  for (std::string line; std::getline(help, line);) {
    const std::size_t start = line.find("--");
    if (start == std::string::npos) continue;
    const std::size_t gap = line.find("  ", start);
    std::string_view usage = std::string_view(line).substr(start, gap - start);
    const std::string name(take_word(usage));
    const std::string value_name(trim(usage));
    flags.push_back({name, value_name, std::string(trim(line.substr(gap))),
                     value_name.empty() ? Flag::Takes::nothing : Flag::Takes::one_word});
  }
  return flags;
}

}  // namespace leaper
