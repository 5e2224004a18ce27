#pragma once

// How many random moves a piece makes on average, counting the one that takes it off the board.
//
// Bad values throw std::invalid_argument, and requests past the limits std::length_error.

#include "puzzles/control.hpp"
#include "puzzles/survival/board.hpp"

namespace leaper::puzzles {

WideFloat expected_moves(const Board& board, Square start, const Control& control = {});

SquareMap expected_moves_map(const Board& board, const Control& control = {});

}  // namespace leaper::puzzles
