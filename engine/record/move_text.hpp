#pragma once

#include <string_view>

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"

namespace leaper {

/// The legal move that a game record names by its squares (a3a4, a3-a4, Ea3xa4) or, as XBoard does,
/// by its piece (Lf1, Pxd6), in any letter case. Throws std::invalid_argument.
Move parse_recorded_move(const Rules& rules, const Position& position, std::string_view text);

}  // namespace leaper
