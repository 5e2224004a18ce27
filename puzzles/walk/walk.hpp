#pragma once

// The trapped knight: on an endless numbered board, always jump to the lowest unvisited square.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "puzzles/control.hpp"
#include "puzzles/piece.hpp"
#include "puzzles/walk/numbering.hpp"

namespace leaper::puzzles {

inline constexpr std::int64_t kDefaultMoveLimit = 100'000'000;
inline constexpr std::int64_t kMaxVisits = 255;
inline constexpr std::int64_t kMaxStart = 100'000'000'000'000'000;

/// Within this distance of both axes, every square that a piece can jump to has a 63-bit number.
inline constexpr std::int64_t kMaxWalkCoordinate = 1'000'000'000;

struct Walk {
  Numbering numbering = Numbering::spiral;
  Piece piece{};
  std::int64_t start = 1;
  std::int64_t visits = 1;  ///< How often a square may be used.
  std::int64_t move_limit = kDefaultMoveLimit;
};

struct WalkResult {
  std::int64_t moves = 0;
  Point last{};
  bool trapped = false;           ///< Also when the last move that the limit allows traps it.
  std::vector<Point> blockers{};  ///< If trapped: the squares a jump away, lowest first.
  Point low{};                    ///< The corners of the least box that holds the path.
  Point high{};
};

/// Receives the path piece by piece. `points` begins with the square reached by move `first_move`,
/// where move 0 is the start.
using PathSink = std::function<void(std::int64_t first_move, std::span<const Point> points)>;

/// Keeps no path, so memory follows the distinct squares visited. Throws std::invalid_argument for
/// a bad value, and std::length_error when the walk outgrows a limit.
WalkResult run_walk(const Walk& walk, const Control& control = {}, const PathSink& sink = {});

}  // namespace leaper::puzzles
