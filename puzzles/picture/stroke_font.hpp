#pragma once

// A small font of pen strokes, so that a PNG needs no font file and is the same on every machine.

#include <string_view>
#include <vector>

#include "puzzles/picture/canvas.hpp"

namespace leaper::puzzles {

/// The lines that spell `words`. The font has digits, lower-case letters and . , : - + ( ), and
/// leaves a gap for anything else.
std::vector<std::vector<Spot>> letter(std::string_view words, Spot baseline, TextStyle style);

}  // namespace leaper::puzzles
