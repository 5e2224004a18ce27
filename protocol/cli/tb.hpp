#pragma once

// The subcommands for tablebases.

#include <memory>

#include "protocol/cli/subcommand.hpp"

namespace leaper {

std::unique_ptr<Subcommand> make_tb_generate();
std::unique_ptr<Subcommand> make_tb_plan();

}  // namespace leaper
