#include <fmt/format.h>

#include <climits>
#include <thread>

#include "tests/engine/random_positions.hpp"
#include "tests/engine/search/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

using testing::game_of;
using testing::SolvedTables;
using testing::to_depth;

constexpr std::string_view kWinIn19 = "t6/7/T6/7/7/7/7/7/7 w";

/// Tables on storage so slow that the first `stalls` probes run into their deadlines.
class SlowTables : public SolvedTables {
 public:
  SlowTables(int resident, int stalls) : SolvedTables(Rules(), resident), stalls_(stalls) {}

  std::optional<Wdl> probe_wdl(const Position& position, Deadline deadline) const override {
    return stalls(deadline) ? std::nullopt : SolvedTables::probe_wdl(position, deadline);
  }
  std::optional<EndgameValue> probe_value(const Position& position,
                                          Deadline deadline) const override {
    return stalls(deadline) ? std::nullopt : SolvedTables::probe_value(position, deadline);
  }

  mutable Deadline latest_deadline = Deadline::min();

 private:
  bool stalls(Deadline deadline) const {
    latest_deadline = std::max(latest_deadline, deadline);
    if (stalls_ == 0) return false;
    --stalls_;
    if (deadline != Deadline::min()) std::this_thread::sleep_until(deadline);
    return true;
  }

  mutable int stalls_;
};

TEST_CASE("with the tables, a game lasts exactly as long as they say, and a draw is held") {
  testing::RandomPositions random(12);
  for (const Rules& rules : {Rules(), random.rules()}) {
    const SolvedTables tables(rules);
    Engine engine;
    for (int trial = 0; trial < 150; ++trial) {
      Game game(rules, {random.position(2 + trial % 2)});
      CAPTURE(to_string(rules), game.fen());
      const Color mover = game.position().side_to_move();
      const EndgameValue truth = tables.value(game.position());
      while (!game.outcome()) game.play(engine.search(game, to_depth(1, &tables)).best);
      if (truth.wdl == Wdl::draw) {
        CHECK_FALSE(game.outcome()->winner);
      } else {
        CHECK(game.outcome()->winner == (truth.wdl == Wdl::win ? mover : ~mover));
        CHECK(std::ssize(game.moves()) == truth.plies);
      }
    }
  }
}

TEST_CASE("a table win is a mate, with its whole line, only if it fits the move limit") {
  const SolvedTables tables((Rules()));
  const auto search_at = [&](int quiet_plies) {
    const Game game = game_of(fmt::format("{} {} 1", kWinIn19, quiet_plies));
    return Engine().search(game, to_depth(6, &tables)).info;
  };
  CHECK(search_at(181).score == Score::win_in(19));
  CHECK(search_at(181).pv.size() == 19);
  CHECK(search_at(182).score.is_win());
  CHECK_FALSE(search_at(182).score.is_mate());
  CHECK(search_at(196).score == Score::draw());
}

TEST_CASE("a longer win by a capture is chosen when the shortest would draw") {
  const SolvedTables tables((Rules()));
  const std::string board = "7/7/7/3E3/c2w3/7/7/7/7 w";
  const SearchResult early = Engine().search(game_of(board), to_depth(8, &tables));
  const SearchResult late = Engine().search(game_of(board + " 198 1"), to_depth(8, &tables));
  CHECK(early.info.score == Score::win_in(5));
  CHECK(to_string(late.best) == "d6d5");
  CHECK(late.info.score == Score::win_in(9));
}

TEST_CASE("repeated positions spoil a table win only if the loser can reach one") {
  const SolvedTables tables((Rules()));
  const auto score_after = [&](std::string_view moves) {
    const Game game = game_of("7/7/7/3E3/7/7/7/7/c6 w", moves);
    REQUIRE(tables.value(game.position()) == EndgameValue{Wdl::win, 5});
    return Engine().search(game, to_depth(10, &tables)).info.score;
  };
  CHECK(score_after("d6d5 a1a2 d5d6 a2a1 d6d5 a1a2 d5d6 a2b2") == Score::win_in(5));
  CHECK(score_after("d6d7 a1a2 d7d6 a2a1 d6d7 a1a2 d7d6 a2b2") == Score::draw());
}

TEST_CASE("the search probes inside the tree, unless it is told not to") {
  const Game game = game_of("t6/c6/T6/7/7/7/7/7/C6 w");
  const SolvedTables tables(Rules(), GENERATE(2, 3));
  SearchRequest request = to_depth(10, &tables);
  CHECK(Engine().search(game, request).info.tablebase_hits > 0);
  request.options.tablebase_pieces = 0;
  CHECK(Engine().search(game, request).info.tablebase_hits == 0);
}

TEST_CASE("a search to a fixed depth waits for the tables") {
  const SlowTables tables(3, 4);
  CHECK(Engine().search(game_of(kWinIn19), to_depth(1, &tables)).info.score == Score::win_in(19));
}

TEST_CASE("a timed search never waits for the solver, and uses it once it is done") {
  const SlowTables tables(3, 50);
  const SearchRequest request{.limits = {.move_time = std::chrono::hours(1)}, .oracle = &tables};
  CHECK(Engine().search(game_of(kWinIn19), request).info.score == Score::win_in(19));
  CHECK(tables.latest_deadline == TimePoint::min());
}

TEST_CASE("with time in hand, the root waits for slow storage and needs no search") {
  const SlowTables tables(0, 4);
  const SearchRequest request{.limits = {.move_time = std::chrono::hours(1)}, .oracle = &tables};
  const SearchInfo info = Engine().search(game_of(kWinIn19), request).info;
  CHECK(info.score == Score::win_in(19));
  CHECK(info.nodes == 3);
}

TEST_CASE("above the tables, a timed search does not wait for storage") {
  const SlowTables tables(0, 10);
  SearchRequest request = to_depth(14, &tables);
  request.limits.move_time = std::chrono::hours(1);
  CHECK(Engine().search(game_of("t6/c6/T6/7/7/7/7/7/C6 w"), request).info.tablebase_hits > 0);
  CHECK(tables.latest_deadline == TimePoint::min());
}

TEST_CASE("a timed search gives storage no deadline past its own") {
  const SlowTables tables(0, INT_MAX);
  const Game game = game_of(kWinIn19);
  const SearchRequest request{.limits = {.move_time = Milliseconds(12)}, .oracle = &tables};
  CHECK(game.legal_moves().contains(Engine().search(game, request).best));
  CHECK(tables.latest_deadline <= request.start + Milliseconds(12));
}

}  // namespace
}  // namespace leaper
