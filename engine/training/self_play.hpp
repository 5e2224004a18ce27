#pragma once

#include <array>
#include <cstdint>

#include "engine/search/engine.hpp"
#include "engine/support/random.hpp"
#include "engine/training/scored_game.hpp"

namespace leaper::training {

/// Self-play searches are small, and so is the table that suits them.
inline constexpr std::size_t kSelfPlayHashMegabytes = 1;

/// One side of a game. Both sides may share an engine.
struct Contestant {
  Engine& engine;
  SearchRequest request;
};

/// Plays until the result is known: by the rules, by a proven mate, or from the tables. A game
/// with no capture for long is cut short as a draw. White is the first contestant.
ScoredGame play_game(const Rules& rules, const Position& start,
                     const std::array<Contestant, 2>& contestants, int random_move_percent,
                     Random& random);

}  // namespace leaper::training
