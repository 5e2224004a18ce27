#pragma once

#include "engine/board/movegen.hpp"
#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"
#include "engine/support/random.hpp"
#include "engine/training/scored_game.hpp"

namespace leaper::training {

/// The more forward of two random moves. With plain random moves the pieces would stay at home.
Move forward_move(const MoveList& moves, Random& random);

/// Takes as many random pieces from one side as from the other. All must be on the board.
void thin_out(Position& position, int pairs, Random& random);

/// An undecided position to learn from. Most are openings; some lack pieces, and some have them
/// scattered, so that the network also knows what people set up by hand.
Position random_start(const Rules& rules, Random& random);

/// Some positions of a game, far enough apart to start other games from. At least one.
std::vector<Position> starts_along(const ScoredGame& game, Random& random);

}  // namespace leaper::training
