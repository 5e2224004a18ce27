#include "engine/search/tuning.hpp"

#include "tests/engine/random_positions.hpp"
#include "tests/engine/search/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

Tuning at_random_extremes(testing::RandomPositions& random) {
  Tuning tuning;
  for (const Tunable& row : tunables())
    tuning.*row.value = random.below(2) == 0 ? row.min : row.max;
  return tuning;
}

TEST_CASE("every default is within its range") {
  for (const Tunable& row : tunables()) {
    CAPTURE(row.name);
    CHECK(row.min <= Tuning().*row.value);
    CHECK(Tuning().*row.value <= row.max);
  }
}

TEST_CASE("a tuning survives being written and read") {
  testing::RandomPositions random(1);
  const Tuning tuning = at_random_extremes(random);
  CHECK(parse_tuning(to_string(tuning)) == tuning);
  CHECK(to_string(Tuning()).empty());
  CHECK_THROWS_WITH(parse_tuning("speed=9"), testing::containing("'speed=9'"));
  CHECK_THROWS_WITH(parse_tuning("aspiration_window"), testing::containing("NAME=NUMBER"));
  CHECK_THROWS_WITH(parse_tuning("aspiration_window=0"), testing::containing("aspiration_window"));
}

TEST_CASE("under any tuning a search ends, with a legal move and only true mates") {
  testing::RandomPositions random(2);
  const testing::SolvedTables tables((Rules()));
  for (int trial = 0; trial < 100; ++trial) {
    const Game game(Rules(), {random.position(trial % 2 == 0 ? 3 : 12)});
    SearchRequest request = testing::to_depth(20);
    request.limits.nodes = 5'000;
    request.options.tuning = at_random_extremes(random);
    CAPTURE(game.fen(), to_string(request.options.tuning));
    const SearchResult result = Engine().search(game, request);
    REQUIRE((game.legal_moves().empty() || game.legal_moves().contains(result.best)));
    if (result.best && result.info.score.is_mate() && game.position().piece_count() == 3) {
      CHECK(tables.value(game.position()).wdl ==
            (result.info.score.is_win() ? Wdl::win : Wdl::loss));
    }
  }
}

}  // namespace
}  // namespace leaper
