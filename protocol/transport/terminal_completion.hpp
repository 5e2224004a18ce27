#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/session/command_table.hpp"

namespace leaper {

struct Completion {
  std::size_t typed = 0;  ///< How many characters at the end of the line the addition replaces.
  std::string addition;   ///< As far as all the choices agree; it ends in a space if complete.
  std::vector<std::string> choices;
};

/// How a line may go on: with a command, one of its words, an option or an option's value.
Completion complete(std::string_view line, const CommandTable& commands);

}  // namespace leaper
