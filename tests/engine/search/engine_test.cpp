#include "engine/search/engine.hpp"

#include <algorithm>
#include <set>
#include <thread>

#include "tests/engine/random_positions.hpp"
#include "tests/engine/search/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

using testing::game_of;
using testing::to_depth;

std::vector<SearchInfo> infos_of(Engine& engine, const Game& game, const SearchRequest& request) {
  std::vector<SearchInfo> infos;
  engine.search(game, request, [&](const SearchInfo& info) { infos.push_back(info); });
  return infos;
}

void check_same(const SearchResult& a, const SearchResult& b) {
  CHECK(a.info.nodes == b.info.nodes);
  CHECK(a.info.score == b.info.score);
  CHECK(a.info.pv == b.info.pv);
}

TEST_CASE("a stalemate in one is not reduced away behind a longer win") {
  const Game game = testing::game_of("1E5/7/7/7/7/7/T6/cD5/r1L4 w");
  CHECK(Engine().search(game, testing::to_depth(2)).info.score == Score::win_in(1));
}

TEST_CASE("one thread repeats exactly, at a fixed depth or node count") {
  const Game game = game_of(kStartFen, "g3g4");
  const SearchLimits limits = GENERATE(SearchLimits{.depth = 10}, SearchLimits{.nodes = 30'000});
  Engine engine;
  const SearchResult first = engine.search(game, {.limits = limits});
  engine.clear();
  engine.prepare(game.rules(), {});
  check_same(first, engine.search(game, {.limits = limits}));
  if (limits.nodes) CHECK(first.info.nodes == *limits.nodes);
}

TEST_CASE("nothing learnt under one rule set reaches another") {
  const Game common = game_of(kStartFen, "", "common");
  Engine engine;
  engine.search(game_of(kStartFen), to_depth(9));
  check_same(engine.search(common, to_depth(9)), Engine().search(common, to_depth(9)));
}

TEST_CASE("every reported line is legal, under any switches and with two threads") {
  testing::RandomPositions random(6);
  for (int trial = 0; trial < 40; ++trial) {
    const Position start = random.position(4 + random.below(13));
    const Game game(random.rules(), {start});
    CAPTURE(to_string(game.rules()), game.fen());
    Engine engine;
    for (const SearchInfo& info : infos_of(engine, game, to_depth(7, nullptr, 1 + trial % 2))) {
      Game line = game;
      for (const Move move : info.pv) REQUIRE_NOTHROW(line.play(move));
      REQUIRE(info.pv.empty() == game.legal_moves().empty());
    }
  }
}

TEST_CASE("quiescence ends where both dens are under attack") {
  const Game game = game_of("6t/2T4/4w1c/3p3/7/7/2r1l2/3WD2/2E3L b");
  CHECK(Engine().search(game, to_depth(1)).info.nodes < 1000);
}

TEST_CASE("an intruder is captured, even with a lion on offer elsewhere") {
  const Game game = game_of("l6/E6/7/7/7/7/7/2Cw3/7 w");
  CHECK(to_string(Engine().search(game, to_depth(1)).best) == "c2d2");
}

TEST_CASE("a finished game has a result and no move") {
  const auto score_of = [](std::string_view fen, std::string_view rules) {
    const SearchResult result = Engine().search(game_of(fen, "", rules), to_depth(5));
    CHECK_FALSE(result.best);
    return result.info.score;
  };
  CHECK(score_of("3C3/7/7/7/7/7/7/7/e6 b", "leiden") == Score::loss_in(0));
  CHECK(score_of("cL5/T6/7/7/7/7/7/7/7 b", "leiden") == Score::loss_in(0));
  CHECK(score_of("cL5/T6/7/7/7/7/7/7/7 b", "leiden StalemateLoses=false") == Score::draw());
}

TEST_CASE("MultiPV gives different moves, best first, and no more than there are") {
  SearchRequest request = to_depth(6);
  request.options.multi_pv = 500;
  Engine engine;
  const auto infos = infos_of(engine, Game(), request);
  REQUIRE(infos.size() == 6 * 24);
  std::set<std::string> moves;
  for (std::size_t i = infos.size() - 24; i < infos.size(); ++i) {
    moves.insert(to_string(infos[i].pv.front()));
    CHECK(infos[i].multi_pv == std::ssize(moves));
    CHECK((infos[i].multi_pv == 1 || infos[i].score <= infos[i - 1].score));
  }
}

TEST_CASE("MultiPV lines stay in order when the search is cut short") {
  for (std::uint64_t nodes = 1000; nodes < 30'000; nodes += 1000) {
    Engine engine;
    const auto infos =
        infos_of(engine, Game(),
                 {.limits = {.nodes = nodes}, .options = {.hash_megabytes = 1, .multi_pv = 3}});
    const auto last = std::span(infos).last(3);
    CHECK(std::ranges::is_sorted(last, std::greater(), &SearchInfo::score));
  }
}

TEST_CASE("searchmoves rules out even a winning move") {
  const Game game = game_of("7/3C3/7/7/7/7/7/7/e6 w");
  SearchRequest request = to_depth(4);
  request.limits.root_moves = {parse_move(game.rules(), game.position(), "d8d7")};
  CHECK(to_string(Engine().search(game, request).best) == "d8d7");
}

TEST_CASE("a search with no time, or stopped before it starts, still gives a legal move") {
  std::stop_source stop;
  stop.request_stop();
  const Game game;
  for (const SearchRequest& request : {
           SearchRequest{.limits = {.move_time = Milliseconds(0)}},
           SearchRequest{.limits = {.clock = GameClock{.remaining = Milliseconds(-5)}}},
           SearchRequest{.limits = {.nodes = 0}},
           SearchRequest{.options = {.threads = 4}, .stop = stop.get_token()},
       }) {
    const SearchResult result = Engine().search(game, request);
    CHECK(game.legal_moves().contains(result.best));
    CHECK(result.info.depth == 1);
  }
}

TEST_CASE("a pondering search ignores its clock until the hit") {
  PonderSignal ponder;
  const SearchRequest request{.limits = {.clock = GameClock{}}, .ponder = &ponder};
  const SearchResult result = Engine().search(Game(), request, [&](const SearchInfo& info) {
    if (info.depth == 6) ponder.hit();
  });
  CHECK(result.info.depth == 6);
}

TEST_CASE("another thread can stop an endless search") {
  std::stop_source stop;
  std::jthread stopper;
  const SearchRequest request{.options = {.threads = 2}, .stop = stop.get_token()};
  const SearchResult result = Engine().search(Game(), request, [&](const SearchInfo& info) {
    if (info.depth == 8 && !stopper.joinable())
      stopper = std::jthread([&] { stop.request_stop(); });
  });
  CHECK(result.info.depth >= 8);
}

TEST_CASE("the side that is losing takes a repetition") {
  const Game game =
      game_of("l5t/1d3c1/r1p1w1e/7/7/7/7/1C3D1/T6 b", "a9a8 a1a2 a8a9 a2a1 a9a8 a1a2 a8a9");
  const SearchResult result = Engine().search(game, to_depth(6));
  CHECK(to_string(result.best) == "a2a1");
  CHECK(result.info.score == Score::draw());
}

TEST_CASE("past the move limit the search plays on") {
  const Game game = game_of("7/7/3C3/7/7/7/7/7/e6 w - - 200 1");
  CHECK(Engine().search(game, to_depth(4)).info.score == Score::win_in(3));
}

TEST_CASE("a hash table larger than the machine is an error") {
  const SearchRequest request{.options = {.hash_megabytes = std::size_t{1} << 40}};
  CHECK_THROWS_WITH(Engine().search(Game(), request), testing::containing("does not fit"));
}

}  // namespace
}  // namespace leaper
