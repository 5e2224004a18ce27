#pragma once

#include <cstdint>

namespace leaper::puzzles {

/// What one puzzle may use. The defaults suit the machine's own user.
struct Limits {
  /// For a board's values, or for the squares that a walk has visited.
  std::int64_t memory_megabytes = 2048;

  /// The estimated cost of a probability or an expectation, in millions of squares updated by
  /// vector code. One core does a few thousand of these units a second.
  std::int64_t work = 1'000'000;

  /// The squares of a board that is answered in full, as a map or a heat map.
  std::int64_t map_squares = 16'000'000;

  /// The largest move limit of a walk.
  std::int64_t moves = 1'000'000'000'000;

  /// Seconds of work at most, and memory that many clients can have at once.
  static constexpr Limits for_server() {
    return {.memory_megabytes = 64, .work = 10'000, .map_squares = 250'000, .moves = 20'000'000};
  }
};

}  // namespace leaper::puzzles
