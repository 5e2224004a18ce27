#include "engine/training/move_set.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/board/den_threats.hpp"
#include "engine/training/data_set.hpp"
#include "engine/training/game_file.hpp"

namespace leaper::training {
namespace {

// In a game that is settled, or going nowhere, one move is as good as another.
constexpr int kLargestTellingScore = 1'200;
constexpr int kLongestTellingSpell = 40;

bool is_telling(const Position& position, const ScoredMove& played) {
  return !played.is_random && !position.is_capture(played.move) && !in_check(position) &&
         std::abs(played.score.value()) < kLargestTellingScore &&
         position.quiet_plies() < kLongestTellingSpell;
}

std::uint16_t index_of_rules(std::vector<Rules>& known, SwitchValues switches) {
  const auto index = std::ranges::find(known, switches, &Rules::switches) - known.begin();
  if (index == std::ssize(known)) known.emplace_back(switches);
  return static_cast<std::uint16_t>(index);
}

}  // namespace

MoveSet read_move_set(std::span<const std::string> files) {
  MoveSet data;
  for (const std::string& file : files) {
    read_game_file(file, [&](const Batch& batch) {
      auto& samples = is_held_out(batch.id.number) ? data.held_out : data.training;
      for (const ScoredGame& game : batch.games) {
        const std::uint16_t rules = index_of_rules(data.rules, game.switches);
        Position position = game.start;
        for (const ScoredMove& played : game.moves) {
          if (is_telling(position, played)) samples.push_back({position, played.move, rules});
          position.play(played.move);
        }
      }
    });
  }
  require_both_parts(data.training.size(), data.held_out.size());
  return data;
}

}  // namespace leaper::training
