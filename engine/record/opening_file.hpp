#pragma once

#include <string_view>
#include <vector>

#include "engine/record/opening.hpp"

namespace leaper {

/// The openings in PGN, or in lines of FEN or EPD, each cut to `max_plies`. Throws LineError for
/// one that is unreadable, illegal under these rules or already over.
std::vector<Opening> read_openings(std::string_view bytes, const Rules& rules,
                                   int max_plies = kMaxGamePlies);

}  // namespace leaper
