#pragma once

// The searches that the engine starts by itself in CECP: its move, pondering, analysis and hints.

#include "protocol/session/command.hpp"

namespace leaper::xboard {

/// Says how the game has ended, and returns whether it has.
bool announce_result(Call& call);

void give_hint(Call& call);

/// Sets the engine to whatever it should be doing now.
void resume(Call& call);

}  // namespace leaper::xboard
