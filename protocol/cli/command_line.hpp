#pragma once

#include <string>
#include <vector>

namespace leaper {

/// The whole program. Takes the words after its name, and returns its exit status.
int run_command_line(std::vector<std::string> words);

}  // namespace leaper
