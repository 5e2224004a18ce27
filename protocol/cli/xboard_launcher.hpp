#pragma once

#include <memory>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

/// `leaper xboard`: opens XBoard with the board, the pieces and this program as its engine.
std::unique_ptr<Subcommand> make_xboard_launcher();

}  // namespace leaper
