#pragma once

#include <optional>
#include <string_view>

#include "engine/search/request.hpp"

namespace leaper {

/// CECP's time control and the engine's clock. Each setter reads its command's arguments, and
/// throws std::invalid_argument if they are wrong.
class XBoardClock {
 public:
  void set_level(std::string_view arguments);  ///< "40 5 0", or "0 0:30 0.5".
  void set_move_time(std::string_view seconds);
  void set_depth(std::string_view plies);
  void set_remaining(std::string_view centiseconds);

  /// A full clock, and no limit on depth.
  void start_game();

  std::optional<int> depth() const { return depth_; }

  /// For the move that follows `moves_made` of the engine's own.
  SearchLimits limits(int moves_made) const;

  /// Keeps the clock running for a client that never sends `time`.
  void note_move(int moves_made, Milliseconds spent);

 private:
  int moves_per_period_ = 40;  ///< 0 if the base time is for the whole game.
  Milliseconds base_ = std::chrono::minutes(5);
  Milliseconds increment_{0};
  Milliseconds remaining_ = base_;
  std::optional<Milliseconds> move_time_;
  std::optional<int> depth_;
};

}  // namespace leaper
