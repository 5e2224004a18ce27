#pragma once

#include <array>
#include <cstdint>

#include "engine/search/engine.hpp"
#include "engine/support/random.hpp"
#include "engine/training/scored_game.hpp"

namespace leaper::training {

/// A one-thread search at full strength, which finishes the iteration that reaches `nodes`.
SearchRequest self_play_request(const SearchOptions& options, std::uint64_t nodes,
                                const EndgameOracle* oracle = nullptr);

/// One side of a game. Both sides may share an engine.
struct Contestant {
  Engine& engine;
  SearchRequest request;
};

/// How far ahead either side may be at the start.
struct HeadStart {
  int least = 0;
  int most = 700;
  int fewest_pieces = 0;
};

/// A random start that fits, in the opinion of the judge.
Position open_start(const Rules& rules, const Contestant& judge, HeadStart wanted, Random& random);

struct GameHabits {
  int random_move_percent = 0;
  int resign_score = Score::kMate;    ///< The game ends once both sides see a lead above this.
  std::size_t most_plies = SIZE_MAX;  ///< The last of them counts as random, as nothing follows.
  bool plays_out = false;             ///< A game that goes nowhere is not cut short.
};

/// Plays until the result is known: by the rules, by a proven mate, or from the tables. A game
/// that stays level, or has no capture for long, is cut short as a draw. White is the first
/// contestant.
ScoredGame play_game(const Rules& rules, const Position& start,
                     const std::array<Contestant, 2>& contestants, GameHabits habits,
                     Random& random);

}  // namespace leaper::training
