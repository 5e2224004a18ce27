#include "puzzles/walk/walk.hpp"

#include <algorithm>

#include "puzzles/walk/walker.hpp"

namespace leaper::puzzles {
namespace {

constexpr std::int64_t kBatchMoves = 1024;

std::vector<Point> squares_a_jump_away(const Walk& walk, Point from) {
  std::vector<Point> squares;
  for (const Jump jump : walk.piece.jumps()) {
    const Point point{from.x + jump.across, from.y + jump.along};
    if (is_on_board(walk.numbering, point) && std::ranges::count(squares, point) == 0) {
      squares.push_back(point);
    }
  }
  std::ranges::sort(squares, {}, [&](Point point) { return number_at(walk.numbering, point); });
  return squares;
}

template <Numbering kNumbering, int Bits>
WalkResult run_walker(const Walk& walk, const Control& control, const PathSink& sink) {
  const Point start = point_of(kNumbering, walk.start);
  Walker<kNumbering, Bits> walker(walk, start, control);
  WalkResult result{.last = start};
  if (sink) sink(0, {&start, 1});

  std::vector<Point> batch(kBatchMoves);
  for (;;) {
    control.check({"moves", result.moves, walk.move_limit});
    const std::span room(batch.data(), std::min(kBatchMoves, walk.move_limit - result.moves));
    const std::span points = room.first(walker.advance(room));
    if (points.empty()) break;
    if (sink) sink(result.moves + 1, points);
    result.last = points.back();
    result.moves += std::ssize(points);
  }
  result.low = walker.box().low;
  result.high = walker.box().high;
  result.trapped = walker.is_trapped();
  return result;
}

template <Numbering kNumbering>
auto runner(const Walk& walk) {
  return walk.visits == 1 ? run_walker<kNumbering, 1> : run_walker<kNumbering, 8>;
}

}  // namespace

WalkResult run_walk(const Walk& walk, const Control& control, const PathSink& sink) {
  require_range("start", walk.start, 1, kMaxStart);
  require_range("visits", walk.visits, 1, kMaxVisits);
  require_range("limit", walk.move_limit, 0, control.limits.moves);

  const std::array runners{runner<kNumberings[0]>(walk), runner<kNumberings[1]>(walk),
                           runner<kNumberings[2]>(walk), runner<kNumberings[3]>(walk)};
  static_assert(runners.size() == kNumberings.size());
  WalkResult result = runners[static_cast<std::size_t>(walk.numbering)](walk, control, sink);
  if (result.trapped) result.blockers = squares_a_jump_away(walk, result.last);
  return result;
}

}  // namespace leaper::puzzles
