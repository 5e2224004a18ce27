#pragma once

// The commands about a knight that moves at random until it leaves the board.

#include "protocol/session/command.hpp"

namespace leaper {

void run_knight_probability(Call& call);
void run_knight_expected(Call& call);

}  // namespace leaper
