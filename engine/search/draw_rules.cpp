#include "engine/search/draw_rules.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "engine/board/den_threats.hpp"

namespace leaper {
namespace {

/// A GUI that plays on past the limit evidently has none.
int move_limit_in_force(const Game& game) {
  const int limit = game.rules().move_limit();
  return game.position().quiet_plies() < limit ? limit : std::numeric_limits<int>::max();
}

/// By hashing, since sorting a long game would cost more than a short search.
std::vector<Position> seen_twice(std::span<const Position> positions) {
  struct Slot {
    std::uint32_t index = 0;
    std::uint32_t sightings = 0;
  };
  std::vector<Slot> slots(std::bit_ceil(2 * positions.size()));
  const std::size_t mask = slots.size() - 1;
  std::vector<Position> twice;
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    const Key key = positions[i].key();
    std::size_t at = key & mask;
    while (slots[at].sightings > 0 && positions[slots[at].index].key() != key) at = (at + 1) & mask;
    if (slots[at].sightings == 1) twice.push_back(positions[i]);
    slots[at] = {i, slots[at].sightings + 1};
  }
  return twice;
}

}  // namespace

DrawRules::DrawRules(const Game& game, int fade)
    : move_limit_(move_limit_in_force(game)), fade_per_ply_(kUnit / 256 * fade / move_limit_) {
  const auto since_capture = game.positions().last(std::min(
      game.positions().size(), static_cast<std::size_t>(game.position().quiet_plies()) + 1));
  spent_ = seen_twice(since_capture);
  std::ranges::sort(spent_, {}, &Position::key);
  for (const Position& position : spent_) {
    sightings_[position.key() % kFilterSize] = 1;
    spent_with_open_den_ |= can_enter_den(position);
  }
}

bool DrawRules::repeats(Key key) const {
  const auto line = std::span(line_).first(length_);
  return std::ranges::find(line, key) != line.end() ||
         std::ranges::binary_search(spent_, key, {}, &Position::key);
}

}  // namespace leaper
