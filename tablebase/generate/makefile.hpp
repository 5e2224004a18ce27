#pragma once

#include <string>

#include "tablebase/generate/plan.hpp"

namespace leaper::tb {

/// The plan for GNU Make, each job a run of `program`. Throws std::invalid_argument if a path holds
/// a line break, which Make cannot pass on.
std::string to_makefile(const Plan& plan, const std::filesystem::path& program);

}  // namespace leaper::tb
