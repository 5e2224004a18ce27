#pragma once

#include <cstdint>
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

  /// Makes the clock count nodes, so many to a second. 0 is real time again.
  void set_node_rate(std::string_view nodes_per_second);

  /// A full clock in real time, and no limit on depth.
  void start_game();

  std::optional<int> depth() const { return depth_; }

  /// For the move that follows `moves_made` of the engine's own since the level was set.
  SearchLimits limits(int moves_made) const;

  /// What a search costs on this clock.
  Milliseconds cost_of(std::uint64_t nodes, Milliseconds elapsed) const;

  /// Keeps the clock running for a client that never sends `time`.
  void note_move(int moves_made, Milliseconds spent);

 private:
  std::uint64_t nodes_in(std::chrono::duration<double> time) const;

  int moves_per_period_ = 40;  ///< 0 if the base time is for the whole game.
  Milliseconds base_ = std::chrono::minutes(5);
  Milliseconds increment_{0};
  Milliseconds remaining_ = base_;
  std::optional<Milliseconds> move_time_;
  std::optional<int> depth_;
  std::int64_t node_rate_ = 0;
};

}  // namespace leaper
