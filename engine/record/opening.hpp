#pragma once

#include <vector>

#include "engine/record/game_record.hpp"

namespace leaper {

/// Where a game starts, and the moves that are made for the players.
struct Opening {
  Setup start;
  std::vector<Move> moves{};

  /// A record's start and main line.
  static Opening of(const GameRecord& record) {
    Opening opening{record.start};
    for (const RecordedMove& recorded : record.main_line.moves) {
      opening.moves.push_back(recorded.move);
    }
    return opening;
  }

  /// Throws std::invalid_argument if these rules forbid one of the moves.
  Game game(const Rules& rules) const {
    Game played(rules, start);
    for (const Move move : moves) played.play(move);
    return played;
  }
};

}  // namespace leaper
