#pragma once

#include <span>
#include <string>
#include <string_view>

namespace leaper {

/// Every number that trades the search's accuracy against its depth. Margins are in the units of
/// Score, and reductions in 256ths of a ply. A depth out of reach switches a heuristic off.
struct Tuning {
  int aspiration_min_depth = 5;
  int aspiration_window = 35;

  int hash_min_depth = 1;

  int static_cut_max_depth = 7;
  int static_cut_margin = 46;  ///< For each ply of depth.
  int static_cut_improving = 30;

  int razor_max_depth = 0;  ///< Off, since it gains nothing in games.
  int razor_margin = 234;   ///< For each ply of depth.

  int null_move_min_depth = 3;
  int null_move_min_pieces = 4;  ///< With fewer, zugzwang is too common.
  int null_move_reduction = 1000;
  int null_move_per_depth = 70;

  int singular_min_depth = 6;
  int singular_margin = 16;  ///< In sixteenths, for each ply of depth.

  int futility_max_depth = 6;
  int futility_base = 100;
  int futility_margin = 72;  ///< For each ply of depth.
  int late_move_base = 68;   ///< In sixteenths of a move.
  int late_move_scale = 14;  ///< Likewise, times the square of the depth.

  int reduction_min_depth = 2;
  int reduction_base = 290;
  int reduction_scale = 60;    ///< Times log2(depth) log2(move number).
  int reduction_history = 38;  ///< Less for each 1,024 of history.
  int reduction_gain = 62;     ///< Less for each 16 that the move adds to the evaluation.

  int history_bonus = 230;    ///< For each ply of depth.
  int history_penalty = 340;  ///< Likewise.
  int history_largest_change = 1841;
  int history_reply = 24;  ///< How fast replies are learnt, in sixteenths of the above.

  // The most that each trait corrects the evaluation by is about twice its number.
  int correction_big_animals = 52;
  int correction_last_moves = 36;
  int correction_side = 36;
  int correction_rate = 210;  ///< In sixteenths of the error times the depth.

  int fade = 256;  ///< The 256ths of an estimate that are gone at the move limit.

  /// A table file may have to be read, which only a subtree of this depth repays.
  int file_probe_min_depth = 2;

  int expected_moves = 28;         ///< That the clock must last for.
  int time_percent = 135;          ///< Of the optimum, before Deepening weighs its doubts.
  int maximum_time_percent = 400;  ///< Of the optimum.

  int policy_min_depth = 2;  ///< Below this it costs more time than it saves.
  int policy_weight = 3800;  ///< The history that one logit is worth.
  int unlikely_max_depth = 6;
  int unlikely_base = 360;          ///< In 256ths of a logit.
  int unlikely_margin = 100;        ///< Likewise, for each ply of depth.
  int unlikely_history = 20;        ///< Likewise, for each 1,024 of history.
  int history_first_min_depth = 4;  ///< Below this a cutoff by the first move teaches nothing.

  int unlikely_apart = 130;       ///< Off the base, when the mover has no piece next to an enemy.
  int reduction_most_spared = 4;  ///< Plies, for a move that is part of a fight.
  int reduction_apart = 1;        ///< Plies more, for a move that is not, when no fight is on.

  bool operator==(const Tuning&) const = default;
};

struct Tunable {
  std::string_view name;
  int Tuning::* value;
  int min;
  int max;
  int step;  ///< A change just large enough to tell in games; 0 if `leaper train tune` leaves it.
};

std::span<const Tunable> tunables();

/// The numbers that differ from the defaults, such as "futility_base=80,fade=128".
std::string to_string(const Tuning& tuning);

/// Applies what to_string() writes to `tuning`. Throws std::invalid_argument.
Tuning parse_tuning(std::string_view text, Tuning tuning = {});

}  // namespace leaper
