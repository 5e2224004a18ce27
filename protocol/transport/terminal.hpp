#pragma once

#include "protocol/session/host.hpp"

namespace leaper {

/// Whether a person is typing: both stdin and stdout are a terminal.
bool is_at_terminal();

/// False if NO_COLOR is set or the terminal has no colours.
bool terminal_wants_colour();

/// Serves one session to a person, with a prompt, history and completion.
void serve_terminal(Host& host);

}  // namespace leaper
