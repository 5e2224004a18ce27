#include "protocol/cli/subcommands.hpp"

#include <algorithm>

#include "protocol/cli/analyse.hpp"
#include "protocol/cli/connect.hpp"
#include "protocol/cli/match.hpp"
#include "protocol/cli/serve.hpp"
#include "protocol/cli/tb.hpp"
#include "protocol/cli/train.hpp"
#include "protocol/cli/xboard_launcher.hpp"

namespace leaper {

std::span<const SubcommandEntry> subcommands() {
  static const std::vector<SubcommandEntry> table = {
      {"serve", "Serve the protocol on TCP, and the board in a browser", make_serve},
      {"connect", "Join stdin and stdout to a server", make_connect},
      {"xboard", "Open XBoard, ready to play", make_xboard_launcher},
      {"tb generate", "Solve endgames and write their tables", make_tb_generate},
      {"tb plan", "List the tables left to make, or write a makefile for them", make_tb_plan},
      {"tb verify", "Test the tables' checksums and values", make_tb_verify},
      {"tb stats", "Count a table's results, with its longest win and zugzwangs", make_tb_stats},
      {"tb export", "Write a table as CSV", make_tb_export},
      {"match", "Play engines against each other", make_match},
      {"analyse", "Annotate games with scores, best moves and blunders", make_analyse, "analyze"},
      {"train generate", "Play self-play games to train on", make_train_generate},
      {"train fit", "Fit a network to self-play games", make_train_fit},
      {"train wdl", "Fit the chances of a win, a draw and a loss", make_train_wdl},
      {"train compare", "Measure many changes to the search's numbers at once", make_train_compare},
      {"train tune", "Tune the search's numbers by self-play", make_train_tune},
  };
  return table;
}

const SubcommandEntry* take_subcommand(std::vector<std::string>& words) {
  for (const SubcommandEntry& entry : subcommands()) {
    for (const std::string_view name : {entry.name, entry.alias}) {
      const std::vector<std::string_view> parts = split_words(name);
      if (parts.empty() || std::ranges::mismatch(parts, words).in1 != parts.end()) continue;
      words.erase(words.begin(), words.begin() + std::ssize(parts));
      return &entry;
    }
  }
  return nullptr;
}

}  // namespace leaper
