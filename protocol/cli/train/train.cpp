#include "protocol/cli/train/train.hpp"

namespace leaper {

extern Subcommands train_subcommands() {
  return {
      {"train generate", "Play self-play games to train on", make_train_generate},
      {"train fit", "Fit a network to self-play games", make_train_fit},
      {"train policy", "Fit the policy, which orders moves, to self-play games", make_train_policy},
      {"train wdl", "Fit the chances of a win, a draw and a loss", make_train_wdl},
      {"train book", "Make an unbalanced opening book", make_train_book},
      {"train compare", "Measure many changes to the search's numbers at once", make_train_compare},
      {"train tune", "Tune the search's numbers by self-play", make_train_tune},
  };
}

}  // namespace leaper
