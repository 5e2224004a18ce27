#include "engine/training/data_set.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "engine/training/game_file.hpp"

namespace leaper::training {

void require_both_parts(std::size_t training, std::size_t held_out) {
  if (training > 0 && held_out > 0) return;
  throw std::runtime_error(
      fmt::format("there are too few games to learn from: {} positions", training + held_out));
}

DataSet read_data_set(std::span<const std::string> files, float lambda) {
  DataSet data{lambda};
  Rules rules;
  for (const std::string& file : files) {
    read_game_file(file, [&](const Batch& batch) {
      auto& samples = is_held_out(batch.id.number) ? data.held_out : data.training;
      for (const ScoredGame& game : batch.games) {
        if (game.switches != rules.switches()) rules = Rules(game.switches);
        append_samples(game, rules, lambda, samples);
      }
    });
  }
  require_both_parts(data.training.size(), data.held_out.size());
  return data;
}

}  // namespace leaper::training
