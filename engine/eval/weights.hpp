#pragma once

#include <array>

namespace leaper {

/// Tables by distance have a row for 1, 2, ... moves; the last row serves all that are farther.
template <std::size_t Rows>
using ByDistance = std::array<int, Rows>;

/// What each term of the evaluation is worth, in centipawns.
struct Weights {
  /// By strength, so that the wolf and the dog change places with the rules.
  std::array<int, 8> material = {260, 200, 240, 290, 380, 720, 880, 950};
  int rat_facing_elephant = 180;
  /// A piece that outranks every enemy.
  int unrivalled_piece = 80;

  // By walking distance to the enemy den.
  ByDistance<11> rat_advance = {90, 90, 80, 66, 54, 44, 34, 24, 14, 6, 0};
  ByDistance<11> walker_advance = {70, 70, 56, 40, 28, 20, 14, 10, 6, 3, 0};
  ByDistance<11> leaper_advance = {170, 170, 140, 110, 84, 60, 42, 26, 12, 4, 0};
  ByDistance<11> elephant_advance = {150, 150, 124, 100, 78, 60, 44, 30, 18, 8, 0};

  /// A tiger, lion or elephant that is nearer the enemy den than any enemy that could take it.
  ByDistance<8> unopposed = {120, 120, 100, 80, 60, 40, 20, 0};

  /// For each trap, by the nearest attacker's distance to it.
  ByDistance<5> trap_pressure = {24, 12, 6, 2, 0};
  /// A trap with an attacker within three moves and no defender beside it.
  int unguarded_trap = 20;
  /// A runner that no defender can catch, and that is ahead of any such enemy.
  ByDistance<8> won_race = {900, 700, 560, 460, 380, 300, 240, 160};

  ByDistance<6> rat_near_elephant = {50, 36, 24, 14, 6, 0};
  int swimming_rat = 10;
  int leaper_on_bank = 12;
  int blocked_leaper = -12;  ///< On the bank, with the enemy rat in the way.
  int free_step = 3;
  int tempo = 10;
};

}  // namespace leaper
