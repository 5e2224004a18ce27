#pragma once

// What the search's scores mean in games, and how they are shown to people.

#include "engine/eval/score.hpp"

namespace leaper {

/// In thousandths, for the side to move. They add up to 1,000.
struct WinChances {
  int win = 0;
  int draw = 1000;
  int loss = 0;

  bool operator==(const WinChances&) const = default;
};

/// The chance of a win is a logistic curve of the score, and that of a loss its mirror image.
/// `leaper train wdl` fits these numbers, which are in the units of Score.
struct WinModel {
  /// A number that changes evenly with the pieces left.
  struct Ramp {
    int with_none;
    int with_all;

    int at(int pieces) const;
  };

  Ramp even_chance{385, 289};  ///< The score that wins half of the games.
  Ramp spread{239, 164};       ///< The rise in score that multiplies the odds of a win by e.

  double win_probability(int score, int pieces) const;
};

WinChances chances_of(Score score, int pieces);

/// An estimate rescaled so that 100 is an even chance of a win. Decisive scores stay as they are.
Score in_centipawns(Score score, int pieces);

/// The points, from 0 to 1, that a score in centipawns can expect.
double expected_points(Score centipawns, int pieces);

}  // namespace leaper
