#include "engine/search/draw_rules.hpp"

#include <algorithm>
#include <limits>

#include "engine/board/den_threats.hpp"
#include "engine/eval/win_chances.hpp"
#include "engine/support/random.hpp"

namespace leaper {
namespace {

/// A GUI that plays on past the limit evidently has none.
int move_limit_in_force(const Game& game) {
  const int limit = game.rules().move_limit();
  return game.position().quiet_plies() < limit ? limit : std::numeric_limits<int>::max();
}

}  // namespace

int contempt_for(const Game& game, const SearchRequest& request) {
  if (!request.limits.is_for_play()) return 0;
  return request.options.contempt * WinModel().even_chance.at(game.position().piece_count()) / 100;
}

DrawRules::DrawRules(const Game& game, int fade, int contempt)
    : move_limit_(move_limit_in_force(game)),
      fade_(fade),
      share_per_ply_(kUnit / move_limit_),
      spent_(game.spent_positions().begin(), game.spent_positions().end()),
      spent_with_open_den_(std::ranges::any_of(spent_, can_enter_den)),
      repetitions_(spent_) {
  const Color us = game.position().side_to_move();
  contempt_[index_of(us)] = contempt;
  contempt_[index_of(~us)] = -contempt;
}

Key DrawRules::contempt_key() const { return Random::mixed(static_cast<Key>(contempt_[0])); }

}  // namespace leaper
