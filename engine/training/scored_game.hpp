#pragma once

#include <vector>

#include "engine/board/endgame_value.hpp"
#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"
#include "engine/eval/score.hpp"

namespace leaper::training {

struct ScoredMove {
  Move move;
  Score score;             ///< What the search made of the position before the move, for the mover.
  bool is_random = false;  ///< Played for variety, so what follows says nothing of that position.

  bool operator==(const ScoredMove&) const = default;
};

/// A self-play game, as training needs it.
struct ScoredGame {
  SwitchValues switches;
  Position start;
  std::vector<ScoredMove> moves{};
  Wdl result = Wdl::draw;  ///< For the side that moves first.

  bool operator==(const ScoredGame&) const = default;
};

}  // namespace leaper::training
