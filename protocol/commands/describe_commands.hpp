#pragma once

#include <span>

#include "protocol/session/command.hpp"

namespace leaper {

/// `fen`, `history`, `rules` and `setrules`: with these a client needs no rules of its own.
std::span<const Command> describe_commands();

}  // namespace leaper
