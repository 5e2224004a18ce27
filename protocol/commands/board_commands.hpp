#pragma once

#include <span>

#include "protocol/session/command.hpp"

namespace leaper {

/// The extra commands that only look at the board or the session, which every dialect has.
std::span<const Command> board_commands();

}  // namespace leaper
