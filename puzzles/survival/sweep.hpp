#pragma once

// The usual method: sweep a quarter of the board with vector code, once for each step.

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzles/control.hpp"
#include "puzzles/survival/board.hpp"

namespace leaper::puzzles {

/// In the units of Control::work(). Infinite if the grids would not fit in `memory_bytes`, or if
/// there are so many steps that rounding could reach the twelfth digit.
double sweep_work(const Board& board, std::int64_t steps, double memory_bytes);

/// All squares share one exponent, so this gives nothing if their values drift too far apart.
std::optional<std::vector<WideFloat>> sweep(const Question& question, std::int64_t steps,
                                            const Control& control);

}  // namespace leaper::puzzles
