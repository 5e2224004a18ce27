#pragma once

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"
#include "engine/support/random.hpp"

namespace leaper::training {

/// An undecided position to learn from. Most are openings; some lack pieces, and some have them
/// scattered, so that the network also knows what people set up by hand.
Position random_start(const Rules& rules, Random& random);

}  // namespace leaper::training
