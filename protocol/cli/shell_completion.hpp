#pragma once

#include <string>
#include <vector>

namespace leaper {

/// What the last of a command line's words may become, for the scripts in cmake/completion. Each
/// line is a whole word, a tab and perhaps its meaning. With no line, a shell offers file names.
std::string shell_completions(std::vector<std::string> words);

}  // namespace leaper
