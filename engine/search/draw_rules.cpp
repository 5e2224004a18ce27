#include "engine/search/draw_rules.hpp"

#include <algorithm>
#include <limits>

#include "engine/board/den_threats.hpp"

namespace leaper {
namespace {

/// A GUI that plays on past the limit evidently has none.
int move_limit_in_force(const Game& game) {
  const int limit = game.rules().move_limit();
  return game.position().quiet_plies() < limit ? limit : std::numeric_limits<int>::max();
}

}  // namespace

DrawRules::DrawRules(const Game& game, int fade)
    : move_limit_(move_limit_in_force(game)), fade_per_ply_(kUnit / 256 * fade / move_limit_) {
  const auto since_capture = game.positions().last(std::min(
      game.positions().size(), static_cast<std::size_t>(game.position().quiet_plies()) + 1));
  std::vector<Position> seen(since_capture.begin(), since_capture.end());
  std::ranges::sort(seen, {}, &Position::key);
  for (std::size_t i = 1; i < seen.size(); ++i) {
    const Key key = seen[i].key();
    if (key != seen[i - 1].key() || (!spent_.empty() && spent_.back().key() == key)) continue;
    spent_.push_back(seen[i]);
    sightings_[key % kFilterSize] = 1;
    spent_with_open_den_ |= can_enter_den(seen[i]);
  }
}

bool DrawRules::repeats(Key key) const {
  const auto line = std::span(line_).first(length_);
  return std::ranges::find(line, key) != line.end() ||
         std::ranges::binary_search(spent_, key, {}, &Position::key);
}

}  // namespace leaper
