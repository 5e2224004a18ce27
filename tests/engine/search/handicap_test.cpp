#include "engine/search/handicap.hpp"

#include <set>

#include "tests/engine/search/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

SearchRequest at_skill(int level, std::uint64_t seed) {
  return {.limits = {.depth = 30},
          .options = {.hash_megabytes = 1, .skill_level = level},
          .seed = seed};
}

std::set<std::string> moves_over_seeds(const Game& game, SearchRequest request) {
  std::set<std::string> moves;
  Engine engine;
  for (request.seed = 0; request.seed < 30; ++request.seed) {
    request.start = std::chrono::steady_clock::now();
    moves.insert(to_string(engine.search(game, request).best));
  }
  return moves;
}

TEST_CASE("a higher skill level beats a much lower one", "[.slow]") {
  const int lower = GENERATE(0, 4);
  int lead = 0;
  std::uint64_t seed = 0;
  std::array<Engine, 2> engines;
  for (int round = 0; round < 40; ++round) {
    const Color stronger = kColors[round % 2];
    Game game;
    while (!game.outcome()) {
      const bool is_stronger = game.position().side_to_move() == stronger;
      const SearchRequest request = at_skill(is_stronger ? lower + 6 : lower, ++seed);
      game.play(engines[int{is_stronger}].search(game, request).best);
    }
    if (const auto winner = game.outcome()->winner) lead += winner == stronger ? 1 : -1;
  }
  CHECK(lead >= 28);
}

TEST_CASE("the lowest level plays many moves, but never misses an open den") {
  CHECK(moves_over_seeds(Game(), at_skill(0, 0)).size() >= 10);
  CHECK(moves_over_seeds(testing::game_of("7/3C3/7/7/7/7/7/7/e5L w"), at_skill(0, 0)) ==
        std::set<std::string>{"d8d9"});
}

TEST_CASE("every level takes what is free, saves what is attacked, and guards its den") {
  const int level = GENERATE(0, 2, 3, 4, 6, 8);
  const auto moves_in = [&](std::string_view fen) {
    return moves_over_seeds(testing::game_of(fen), at_skill(level, 0));
  };
  using Moves = std::set<std::string>;
  CAPTURE(level);
  CHECK(moves_in("l5t/1d5/r1p1w1e/7/7/c6/E1W1P1R/1C3D1/T5L w") == Moves{"a3a4"});
  for (const std::string& move : moves_in("l5t/1d3c1/r1p3e/7/7/3w3/E2C2R/5D1/T5L w")) {
    CHECK(move.starts_with("d3"));
  }
  // Only a piece beside the trap on d2 stops the wolf.
  CHECK(moves_in("l5t/1d3c1/r1p3e/7/7/7/E2w2R/1C5/T5L w") == Moves{"b2c2"});
}

TEST_CASE("the lowest level heads for the den") {
  Engine engine;
  const Game game;
  int nearer = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Move move = engine.search(game, at_skill(0, seed)).best;
    nearer += int{rank_of(move.to()) > rank_of(move.from()) ||
                  std::abs(file_of(move.to()) - 3) < std::abs(file_of(move.from()) - 3)};
  }
  CHECK(nearer > 90);
}

TEST_CASE("a rating plays as its level does, and overrides Skill Level") {
  SearchRequest rated = at_skill(kFullSkill, 0);
  rated.options.limits_strength = true;
  rated.options.elo = kEloOfLevelZero + 4 * kEloPerLevel;
  const int blur = handicap_for(Game(), rated).value().blur;
  CHECK(blur == handicap_for(Game(), at_skill(4, 0)).value().blur);
  rated.options.elo += kEloPerLevel / 2;
  CHECK(handicap_for(Game(), rated).value().blur < blur);
  CHECK(handicap_for(Game(), rated).value().blur >
        handicap_for(Game(), at_skill(5, 0)).value().blur);
}

TEST_CASE("contempt shuns a repetition, and its opposite takes it") {
  const Game game = testing::game_of(kStartFen, "a1a2 a9a8 a2a1 a8a9 a1a2 a9a8 a2a1");
  Engine engine;
  const auto with = [&](int contempt) {
    SearchRequest request = testing::to_depth(8);
    request.options.contempt = contempt;
    return engine.search(game, request);
  };
  CHECK(to_string(with(-kLargestContempt).best) == "a8a9");
  const SearchResult proud = with(kLargestContempt);
  CHECK(to_string(proud.best) != "a8a9");
  CHECK(std::abs(proud.info.score.value()) < kLargestContempt / 2);
}

TEST_CASE("a weakened search shows only the lines asked for, and last the one that it plays") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    SearchInfo last;
    const SearchResult result = Engine().search(Game(), at_skill(4, seed), [&](const auto& info) {
      REQUIRE(info.multi_pv == 1);
      last = info;
    });
    CHECK(last.pv.front() == result.best);
  }
}

TEST_CASE("analysis is at full strength whatever the level") {
  SearchRequest request = at_skill(0, 0);
  CHECK(handicap_for(Game(), request));
  request.limits = {};
  CHECK_FALSE(handicap_for(Game(), request));
  CHECK_FALSE(within_skill(request).limits.soft_nodes);
}

TEST_CASE("only the first moves of a timed game from the start are varied") {
  SearchRequest timed{.limits = {.depth = 4, .move_time = std::chrono::hours(1)},
                      .options = {.hash_megabytes = 1}};
  CHECK(moves_over_seeds(Game(), timed).size() > 1);
  CHECK_FALSE(handicap_for(Game(), testing::to_depth(4)));
  CHECK_FALSE(handicap_for(testing::game_of(kStartFen, "a1a2 a9a8 a2a1 a8a9 g1g2 g9g8"), timed));
  CHECK_FALSE(handicap_for(testing::game_of("l6/7/7/7/7/7/7/7/6L w"), timed));
  timed.options.varies_openings = false;
  CHECK_FALSE(handicap_for(Game(), timed));
}

}  // namespace
}  // namespace leaper
