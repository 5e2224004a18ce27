#pragma once

#include <string>

#include "engine/record/game_record.hpp"

namespace leaper {

/// One game, ending in a blank line. Whatever its tags and comments hold stays inside them.
std::string to_pgn(const GameRecord& record);

}  // namespace leaper
