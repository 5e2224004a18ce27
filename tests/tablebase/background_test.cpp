#include "tablebase/probe/background.hpp"

#include <latch>
#include <vector>

#include "tests/support/catch.hpp"

namespace leaper::tb {
namespace {

TEST_CASE("a kept thread takes one task after another") {
  Background background(1, 1);
  for (int task = 1; task <= 200; ++task) {
    int done_by_its_thread = 0;
    background
        .run([&] {
          thread_local int done = 0;
          done_by_its_thread = ++done;
        })
        .get();
    REQUIRE(done_by_its_thread == task);
  }
}

TEST_CASE("a task does not wait behind a stuck one while there are threads to spare") {
  Background background(4, 1);
  background.run([] {}).get();
  std::latch all_running(4);
  std::vector<std::shared_future<void>> tasks(4);
  for (auto& task : tasks) task = background.run([&] { all_running.arrive_and_wait(); });
  for (const auto& task : tasks) {
    CHECK(wait_for_task(task, std::chrono::steady_clock::now() + std::chrono::minutes(1)));
  }
}

}  // namespace
}  // namespace leaper::tb
