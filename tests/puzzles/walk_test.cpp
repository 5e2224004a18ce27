#include "puzzles/walk/walk.hpp"

#include <limits>
#include <map>
#include <random>

#include "tests/support/catch.hpp"

namespace leaper::puzzles {
namespace {

using Numbers = std::vector<std::int64_t>;
using testing::containing;

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();

Numbers path_of(const Walk& walk) {
  Numbers path;
  run_walk(walk, {}, [&](std::int64_t first_move, std::span<const Point> points) {
    REQUIRE(first_move == std::ssize(path));
    for (const Point point : points) path.push_back(number_at(walk.numbering, point));
  });
  return path;
}

Numbers plain_path_of(const Walk& walk) {
  Numbers path{walk.start};
  std::map<std::int64_t, std::int64_t> visits;
  while (std::ssize(path) <= walk.move_limit) {
    ++visits[path.back()];
    const Point here = point_of(walk.numbering, path.back());
    std::int64_t lowest = kLargest;
    for (const Jump jump : walk.piece.jumps()) {
      const Point to{here.x + jump.across, here.y + jump.along};
      if (!is_on_board(walk.numbering, to)) continue;
      const std::int64_t number = number_at(walk.numbering, to);
      if (visits[number] < walk.visits) lowest = std::min(lowest, number);
    }
    if (lowest == kLargest) break;
    path.push_back(lowest);
  }
  return path;
}

std::vector<Point> first_points(Numbering numbering, int count) {
  std::vector<Point> points;
  for (int number = 1; number <= count; ++number) points.push_back(point_of(numbering, number));
  return points;
}

TEST_CASE("each numbering begins as it is defined") {
  using Points = std::vector<Point>;
  CHECK(first_points(Numbering::spiral, 7) ==
        Points{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}});
  CHECK(first_points(Numbering::antidiagonal, 7) ==
        Points{{0, 0}, {1, 0}, {0, 1}, {2, 0}, {1, 1}, {0, 2}, {3, 0}});
  CHECK(first_points(Numbering::diamond, 7) ==
        Points{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}, {2, 0}});
  CHECK(first_points(Numbering::shell, 7) ==
        Points{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {2, 0}, {2, 1}, {2, 2}});
}

TEST_CASE("numbers and coordinates convert exactly up to 63 bits") {
  std::mt19937_64 random(5);
  for (const Numbering numbering : kNumberings) {
    Numbers numbers{kLargest};
    for (std::int64_t i = 1; i <= 2000; ++i) {
      const auto ring_end = end_of_ring<std::int64_t>(numbering, 1'500'000'000 - i);
      const auto any = static_cast<std::int64_t>(random() >> (2 + i % 40)) + 1;
      numbers.insert(numbers.end(), {i, ring_end, ring_end + 1, any});
    }
    for (const std::int64_t number : numbers) {
      REQUIRE(number_at(numbering, point_of(numbering, number)) == number);
    }
    CHECK_THROWS_WITH(number_at(numbering, {5'000'000'000, 0}), containing("past the limit"));
    CHECK_THROWS_WITH(number_at(numbering, {kLargest, kLargest}), containing("past the limit"));
    CHECK_THROWS_WITH(point_of(numbering, 0), containing("must be from 1"));
  }
  CHECK(number_at(Numbering::spiral, {1'000'000'000, -1'000'000'000}) == 4'000'000'004'000'000'001);
  CHECK_THROWS_WITH(number_at(Numbering::shell, {-1, 0}), containing("off the shell board"));
}

TEST_CASE("leapers are trapped on the known squares") {
  struct Known {
    Numbering numbering;
    Piece piece;
    std::int64_t squares, last;
  };
  // From OEIS A316667, A323469, A323471, A323749, A323750, A316588, A352730, A352731, A329022 and
  // A344230, but for the four longest walks, which were computed independently.
  const std::vector<Known> known{
      {Numbering::spiral, {1, 2}, 2016, 2084},
      {Numbering::spiral, {1, 3}, 3723, 7081},
      {Numbering::spiral, {1, 4}, 13103, 10847},
      {Numbering::spiral, {1, 5}, 14570, 25963},
      {Numbering::spiral, {1, 12}, 646728, 604328},
      {Numbering::spiral, {1, 34}, 309820, 224778},
      {Numbering::spiral, {2, 3}, 4634, 4698},
      {Numbering::spiral, {2, 4}, 2016, 8399},
      {Numbering::spiral, {3, 4}, 1888, 1164},
      {Numbering::spiral, {2, 5}, 7574, 6760},
      {Numbering::spiral, {9, 10}, 5679, 1869},
      {Numbering::spiral, {1, 100}, 1103292, 691020},
      {Numbering::spiral, {1, 624}, 16097918, 24868154},
      {Numbering::spiral, {1, 982}, 39156488, 80688430},
      {Numbering::spiral, {1000, 1001}, 12310447, 36075021},
      {Numbering::antidiagonal, {1, 2}, 2402, 1378},
      {Numbering::antidiagonal, {1, 4}, 1552, 595},
      {Numbering::antidiagonal, {1, 6}, 388, 36},
      {Numbering::diamond, {1, 2}, 3723, 3541},
      {Numbering::shell, {1, 2}, 112, 36},
  };
  for (const auto& [numbering, piece, squares, last] : known) {
    INFO(piece.name() << " on " << name_of(numbering));
    const WalkResult result = run_walk({numbering, piece}, {.limits = {.memory_megabytes = 128}});
    CHECK(result.trapped);
    CHECK(result.moves + 1 == squares);
    CHECK(number_at(numbering, result.last) == last);
  }
}

TEST_CASE("the knight's paths begin and end as published") {
  CHECK(path_of({.move_limit = 14}) == Numbers{1, 10, 3, 6, 9, 4, 7, 2, 5, 8, 11, 14, 29, 32, 15});
  CHECK(path_of({.numbering = Numbering::antidiagonal, .move_limit = 14}) ==
        Numbers{1, 8, 6, 2, 12, 9, 4, 3, 13, 7, 5, 10, 26, 18, 11});
  CHECK(run_walk({}).last == Point{10, 23});
  CHECK(run_walk({Numbering::antidiagonal}).last == Point{0, 51});
}

TEST_CASE("several visits a square give OEIS A306421") {
  CHECK(number_at(Numbering::spiral, run_walk({.visits = 2}).last) == 124'561);
  const WalkResult three = run_walk({.visits = 3});
  CHECK(three.moves + 1 == 4'737'265);
  CHECK(number_at(Numbering::spiral, three.last) == 1'756'923);
}

TEST_CASE("walks equal a plain one for any board, piece, start and number of visits") {
  std::mt19937_64 random(6);
  const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random() % end); };
  for (int i = 0; i < 200; ++i) {
    const std::int64_t leg = std::array<std::int64_t, 4>{3, 12, 1500, kMaxLeg}[below(4)];
    const std::int64_t start = std::array<std::int64_t, 4>{1, 300, 9'000'000, kMaxStart}[below(4)];
    const Walk walk{kNumberings[i % 4],
                    {below(leg + 1), 1 + below(leg)},
                    1 + below(start),
                    std::array{1, 1, 2, 255}[below(4)],
                    below(3000)};
    INFO(walk.piece.name() << " on " << name_of(walk.numbering) << " from " << walk.start);
    REQUIRE(path_of(walk) == plain_path_of(walk));
  }
}

TEST_CASE("long walks equal a plain one on both sides of every corner") {
  const Numbering numbering = kNumberings[GENERATE(0, 1, 2, 3)];
  const Piece piece = GENERATE(Piece(0, 3), Piece(4, 4), Piece(1, 10), Piece(5, 8), Piece(11, 20));
  const Walk walk{numbering, piece, 1, GENERATE(1, 3), 12'000};
  INFO(piece.name() << " on " << name_of(numbering));
  const Numbers plain = plain_path_of(walk);
  REQUIRE(path_of(walk) == plain);

  std::vector<Point> points;
  run_walk(walk, {}, [&](std::int64_t, std::span<const Point> more) {
    points.insert(points.end(), more.begin(), more.end());
  });
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
  const WalkResult result = run_walk(walk);
  CHECK(result.low == Point{left.x, bottom.y});
  CHECK(result.high == Point{right.x, top.y});
}

TEST_CASE("the limit leaves a piece free unless its last move traps it") {
  CHECK(run_walk({.move_limit = 0}).moves == 0);
  CHECK_FALSE(run_walk({.move_limit = 2014}).trapped);
  CHECK(run_walk({.move_limit = 2014}).blockers.empty());
  CHECK(run_walk({.move_limit = 2015}).trapped);
  for (const Piece piece : {Piece(0, 1), Piece(1, 1)}) {
    const WalkResult result = run_walk({.piece = piece, .move_limit = 200'000});
    CHECK(result.moves == 200'000);
    CHECK_FALSE(result.trapped);
  }
}

TEST_CASE("the blockers are the visited squares a jump from the trap") {
  for (const auto& [numbering, count] :
       {std::pair{Numbering::spiral, 8}, std::pair{Numbering::antidiagonal, 4}}) {
    const Numbers path = path_of({numbering});
    const WalkResult result = run_walk({numbering});
    CHECK(std::ssize(result.blockers) == count);
    for (const Point blocker : result.blockers) {
      CHECK(std::abs((blocker.x - result.last.x) * (blocker.y - result.last.y)) == 2);
      CHECK(std::ranges::count(path, number_at(numbering, blocker)) == 1);
    }
  }
}

TEST_CASE("memory follows the squares visited and not the numbers reached") {
  const Control tight{.limits = {.memory_megabytes = 4}};
  Walk runaway{Numbering::antidiagonal, {1, 3}};
  CHECK_THROWS_WITH(run_walk(runaway, tight), containing("past the limit of 4 MB"));
  runaway.move_limit = 199'999;
  CHECK(number_at(runaway.numbering, run_walk(runaway, tight).last) == 4'999'450'017);
}

TEST_CASE("a bad walk is refused, and a long one can be stopped") {
  CHECK_THROWS_WITH(run_walk({.start = 0}), containing("start must be"));
  CHECK_THROWS_WITH(run_walk({.visits = 256}), containing("visits must be"));
  CHECK_THROWS_WITH(run_walk({.move_limit = -1}), containing("limit must be"));
  CHECK_THROWS_WITH(run_walk({Numbering::antidiagonal, {300'000, 900'000}}),
                    containing("squares from the origin"));

  std::stop_source source;
  const Control control{.stop = source.get_token(), .on_progress = [&](const Progress& progress) {
                          if (progress.done > 5000) source.request_stop();
                        }};
  CHECK_THROWS_AS(run_walk({.piece = {0, 1}}, control), Interrupted);
}

}  // namespace
}  // namespace leaper::puzzles
