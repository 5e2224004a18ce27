#pragma once

// The commands about numbered boards and the knight that is trapped on them.

#include "protocol/session/command.hpp"

namespace leaper {

void run_knight_trapped(Call& call);
void run_knight_square(Call& call);
void run_knight_number(Call& call);

}  // namespace leaper
