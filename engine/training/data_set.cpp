#include "engine/training/data_set.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "engine/training/game_file.hpp"

namespace leaper::training {

DataSet read_data_set(std::span<const std::string> files, float lambda) {
  DataSet data{lambda};
  Rules rules;
  for (const std::string& file : files) {
    read_game_file(file, [&](const Batch& batch) {
      // By number, so that a game is held out of every fit that reads it.
      auto& samples = batch.id.number % kHeldOutOneIn == 1 ? data.held_out : data.training;
      for (const ScoredGame& game : batch.games) {
        if (game.switches != rules.switches()) rules = Rules(game.switches);
        append_samples(game, rules, lambda, samples);
      }
    });
  }
  if (data.training.empty() || data.held_out.empty()) {
    throw std::runtime_error(fmt::format("there are too few games to learn from: {} positions",
                                         data.training.size() + data.held_out.size()));
  }
  return data;
}

}  // namespace leaper::training
