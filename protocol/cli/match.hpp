#pragma once

#include <memory>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

std::unique_ptr<Subcommand> make_match();

}  // namespace leaper
