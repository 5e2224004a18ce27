#pragma once

#include "engine/record/game_record.hpp"
#include "engine/record/opening.hpp"
#include "protocol/match/engines/player.hpp"
#include "protocol/match/games/adjudicator.hpp"

namespace leaper::match {

struct PlayedGame {
  GameRecord record;  ///< With the players, the reason and each move's score, depth and time.
  Verdict verdict;
};

/// Plays one game, checking every move and keeping the clocks. A player that forfeits is killed,
/// and starts afresh in its next game. Throws StartFailure or Interrupted.
PlayedGame play_game(Player& white, Player& black, const Rules& rules, const Opening& opening,
                     const Adjudication& adjudication);

}  // namespace leaper::match
