#pragma once

// The knight puzzles as protocol commands. None of them touches the game.

#include <span>

#include "protocol/session/command.hpp"

namespace leaper {

std::span<const Command> knight_commands();

}  // namespace leaper
