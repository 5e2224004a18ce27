#pragma once

#include <stop_token>

#include "engine/board/rules.hpp"
#include "tablebase/proof/certificate/region.hpp"

namespace leaper::proof {

/// Checks that `defender` can keep the game in the region for ever, from the root. That needs no
/// table. Throws Malformed with the first fault, and also when it is stopped.
void check_region(const Region& region, const Rules& rules, const Position& root, Color defender,
                  const std::stop_token& stop, int threads);

}  // namespace leaper::proof
