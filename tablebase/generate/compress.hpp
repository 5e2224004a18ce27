#pragma once

#include <string>
#include <vector>

#include "tablebase/solve/solver.hpp"

namespace leaper::tb {

/// A table's file, in pieces to be written one after another. The bytes depend on neither the
/// machine nor the number of threads.
std::vector<std::string> compress(const Rules& rules, const TableSpec& table,
                                  const Solution& solution, int threads);

}  // namespace leaper::tb
