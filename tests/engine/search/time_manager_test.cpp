#include "engine/search/time_manager.hpp"

#include "tests/support/catch.hpp"

namespace leaper {
namespace {

using namespace std::chrono_literals;

constexpr Milliseconds kOverhead = 10ms;

TEST_CASE("a clock with an increment never runs out, though every move takes its maximum") {
  const auto [start, increment] =
      GENERATE(table<Milliseconds, Milliseconds>({{500ms, 10ms}, {50ms, 1000ms}, {60s, 100ms}}));
  std::chrono::microseconds remaining = start;
  for (int move = 0; move < 500; ++move) {
    const GameClock clock{std::chrono::floor<Milliseconds>(remaining), increment};
    remaining -= budget_for(clock, kOverhead).maximum + kOverhead - 1ms;
    REQUIRE(remaining > 0ms);
    remaining += increment;
  }
}

TEST_CASE("a fast game keeps enough on the clock to outlast a stall") {
  std::chrono::microseconds remaining = 500ms;
  for (int move = 0; move < 500; ++move) {
    const GameClock clock{std::chrono::floor<Milliseconds>(remaining), 10ms};
    remaining += clock.increment - budget_for(clock, kOverhead).maximum;
    REQUIRE(remaining > 200ms);
  }
}

TEST_CASE("the last move before the time control keeps a reserve") {
  const TimeBudget budget = budget_for({.remaining = 1s, .moves_to_go = 1}, kOverhead);
  CHECK(budget.optimum > 500ms);
  CHECK(budget.maximum < 900ms);
}

TEST_CASE("an ordinary move takes a small share of the clock") {
  const TimeBudget budget = budget_for({.remaining = 60s}, kOverhead);
  CHECK(budget.optimum > 1s);
  CHECK(budget.optimum < 4s);
  CHECK(budget.maximum > budget.optimum);
}

TEST_CASE("absurd clocks give sane budgets") {
  CHECK(budget_for({.remaining = Milliseconds::min(), .increment = 5s}, kOverhead).maximum == 0ms);
  const GameClock endless{Milliseconds::max(), Milliseconds::max(), 1'000'000};
  CHECK(budget_for(endless, kOverhead).optimum > 24h);
}

}  // namespace
}  // namespace leaper
