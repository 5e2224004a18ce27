#pragma once

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"
#include "engine/eval/score.hpp"

namespace leaper {

/// The static value of one position for the side to move, in centipawns.
Score evaluate(const Rules& rules, const Position& position);

}  // namespace leaper
