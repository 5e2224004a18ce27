#include <atomic>
#include <thread>

#include "engine/board/rule_choice.hpp"
#include "engine/system/parallel.hpp"
#include "tablebase/probe/built_in.hpp"
#include "tablebase/probe/stored_tables.hpp"
#include "tests/support/catch.hpp"
#include "tests/tablebase/tables.hpp"

namespace leaper::tb {
namespace {

using namespace std::chrono_literals;
using testing::containing;
using testing::probe_text;
using testing::random_placement;
using testing::TemporaryDirectory;
using testing::value_text;

constexpr std::string_view kWon = "6t/7/6W/7/7/6d/7/6P/7 b";
constexpr std::string_view kLost = "5t1/7/7/7/7/3W3/6d/7/6P w";

/// One four-piece table, made once and on several threads.
const std::filesystem::path& four_piece_file() {
  static const TemporaryDirectory folder;
  static const std::filesystem::path file = testing::make_table(Rules(), "WPvDT", folder.path(), 3);
  return file;
}

std::filesystem::path copy_table_to(const TemporaryDirectory& folder) {
  std::filesystem::copy(four_piece_file(), folder.path());
  return folder.path() / four_piece_file().filename();
}

Deadline in(std::chrono::milliseconds time) { return std::chrono::steady_clock::now() + time; }

TEST_CASE("a finished game has a value with any number of pieces") {
  const auto prober = Library().open(Rules(), "");
  CHECK(probe_text(*prober, "l2R2t/1d3c1/r1p1w1e/7/7/7/E1W1P2/1C3D1/T5L b") == "loss 0");
  CHECK(probe_text(*prober, "7/7/7/7/7/7/7/e6/Cl5 w") == "loss 0");
  CHECK(probe_text(*prober, kStartFen) == "unknown");
  CHECK(probe_text(*prober, kWon) == "unknown");
  CHECK(prober->problems().empty());
}

TEST_CASE("moves are listed best first, each counting itself") {
  const auto prober = Library().open(Rules(), four_piece_file().parent_path());
  const Position position = parse_fen(kWon).position;
  const PositionReport report = prober->probe_moves(position, kNoDeadline);
  CHECK(value_text(report.value) == "win 49");
  CHECK(prober->max_pieces() == 4);
  REQUIRE(std::ssize(report.moves) == legal_moves(Rules(), position).size());
  CHECK(report.moves.front().value == report.value);
  for (std::size_t i = 1; i < report.moves.size(); ++i) {
    CHECK_FALSE(report.moves[i].value->is_better_than(*report.moves[i - 1].value));
  }
}

TEST_CASE("a file serves the rules that agree on it, and no others") {
  Library library;
  const std::filesystem::path folder = four_piece_file().parent_path();
  CHECK(probe_text(*library.open(parse_rules("leiden ElephantTakesRat=false"), folder), kLost) ==
        "loss 48");
  const auto other = library.open(parse_rules("leiden OwnTrapsWeaken=true"), folder);
  CHECK(probe_text(*other, kLost) == "unknown");
  CHECK(other->problems().empty());
}

TEST_CASE("a file of version 1 is probed to the same values as a new one") {
  const TemporaryDirectory folder;
  testing::make_table(Rules(), "RCTvW", folder.path());
  Library library({.cache_bytes = GENERATE(0U, 1U << 24)});
  const auto old = library.open(Rules(), "tests/tablebase/samples");
  const auto made = library.open(Rules(), folder.path());
  std::mt19937_64 random(8);
  std::array<int, 3> results{};
  for (int i = 0; i < 500; ++i) {
    const Position position = random_placement(parse_material("RCTvW"), random);
    const Deadline deadline = i % 2 == 0 ? kNoDeadline : in(1min);
    const std::optional<EndgameValue> value = made->probe_value(position, deadline);
    REQUIRE(value);
    REQUIRE(old->probe_value(position, deadline) == value);
    ++results[index_of(value->wdl) + 1];
  }
  CHECK(results.front() > 100);
  CHECK(results.back() > 100);
}

TEST_CASE("opening again finds a new file") {
  const TemporaryDirectory folder;
  Library library;
  CHECK(probe_text(*library.open(Rules(), folder.path()), kLost) == "unknown");
  copy_table_to(folder);
  CHECK(probe_text(*library.open(Rules(), folder.path()), kLost) == "loss 48");
}

TEST_CASE("a prober in use finds a table that is made, or mended, later") {
  const TemporaryDirectory folder;
  const auto prober = Library().open(Rules(), folder.path());
  CHECK(probe_text(*prober, kLost) == "unknown");

  const std::filesystem::path file = copy_table_to(folder);
  std::filesystem::resize_file(file, 100);
  std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - 1h);
  prober->refresh();
  CHECK(probe_text(*prober, kLost) == "unknown");
  CHECK(prober->problem_with(parse_fen(kLost).position)->cause == FileProblem::Cause::truncated);
  prober->refresh();
  CHECK(probe_text(*prober, kLost) == "unknown");

  std::filesystem::remove(file);
  copy_table_to(folder);
  prober->refresh();
  CHECK(probe_text(*prober, kLost) == "loss 48");
  CHECK_FALSE(prober->problem_with(parse_fen(kLost).position));
  CHECK(prober->problems().size() == 1);
}

TEST_CASE("a missing table is named with the command that makes it") {
  const Position position = parse_fen("2c2e1/7/7/R6/7/6L/7/7/7 w").position;
  const auto advice = [&](LibraryLimits limits, std::string_view rules) {
    const auto prober = Library(limits).open(parse_rules(rules), "/nowhere/it's here");
    REQUIRE(prober->prepare(kNoDeadline));
    CHECK_FALSE(prober->problem_with(parse_fen(kStartFen).position));
    return to_string(prober->problem_with(position).value());
  };
  CHECK(advice({}, "leiden MoveLimit=0") ==
        "RLvCE: missing: `leaper tb generate --material RLvCE --dir '/nowhere/it'\\''s here'` "
        "makes this table");
  CHECK_THAT(advice({.names_folders = false}, "common OwnTrapsWeaken=true"),
             containing("RLvCE --rules common --option OwnTrapsWeaken=true`"));
}

// A sanitizer ends the program where an allocation would fail.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("too little memory for the cache is named") {
  const auto prober =
      Library({.cache_bytes = SIZE_MAX / 4}).open(Rules(), four_piece_file().parent_path());
  CHECK(probe_text(*prober, kLost) == "unknown");
  CHECK_THAT(to_string(prober->problems().at(0)), containing("too little memory"));
}
#endif

TEST_CASE("a damaged file never gives a wrong value, and is named once") {
  const TemporaryDirectory folder;
  const std::filesystem::path file = copy_table_to(folder);
  testing::flip_byte(file, std::filesystem::file_size(file) / 2);
  testing::write_file(folder / "notes.ltb", "hello");
  const auto sound = Library().open(Rules(), four_piece_file().parent_path());
  const auto prober = Library().open(Rules(), folder.path());

  std::mt19937_64 random(8);
  for (int i = 0; i < 100'000 && prober->problems().size() < 2; ++i) {
    const Position position = random_placement(parse_material("WPvDT"), random);
    const std::optional<EndgameValue> value = prober->probe_value(position, kNoDeadline);
    if (value) REQUIRE(value == sound->probe_value(position, kNoDeadline));
  }
  CHECK(probe_text(*prober, kLost) == "unknown");
  REQUIRE(prober->problems().size() == 2);
  CHECK_THAT(to_string(prober->problems().front()), containing("notes.ltb: foreign"));
  CHECK_THAT(to_string(prober->problems(1).front()), containing(file.string() + ": damaged"));
}

TEST_CASE("a file that is cut short while in use is given up") {
  const TemporaryDirectory folder;
  const std::filesystem::path file = copy_table_to(folder);
  const auto prober = Library().open(Rules(), folder.path());
  REQUIRE(prober->probe_wdl(parse_fen(kLost).position, kNoDeadline) == Wdl::loss);
  std::filesystem::resize_file(file, 100);
  CHECK(probe_text(*prober, kLost) == "unknown");
  CHECK(prober->problems().at(0).cause == FileProblem::Cause::truncated);
}

TEST_CASE("a probe does not wait past its deadline for storage that hangs") {
  const auto storage = std::make_shared<Storage>(1 << 20);
  const auto tables =
      std::make_shared<StoredTables>(storage, Rules(), four_piece_file().parent_path());
  const Position position = parse_fen(kLost).position;
  const auto while_readers_hang = [&](const auto& check) {
    std::promise<void> release;
    const std::shared_future<void> released = release.get_future();
    for (int i = 0; i < 16; ++i) storage->readers().run([released] { released.wait(); });
    check();
    release.set_value();
  };

  while_readers_hang([&] { CHECK_FALSE(tables->list(in(5ms))); });
  REQUIRE(tables->list(kNoDeadline));
  while_readers_hang([&] {
    CHECK_FALSE(tables->result(position, kNoWaiting));
    CHECK_FALSE(tables->result(position, in(5ms)));
    CHECK_FALSE(tables->loss(position, in(5ms)));
  });
  CHECK(value_text(tables->loss(position, in(10min))) == "loss 48");
  REQUIRE(tables->result(position, in(10min)));
  while_readers_hang([&] { CHECK(tables->result(position, kNoWaiting) == Wdl::loss); });
}

TEST_CASE("threads get right values from a cache that is far too small") {
  const std::filesystem::path folder = four_piece_file().parent_path();
  const auto roomy = Library().open(Rules(), folder);
  Library cramped({.cache_bytes = 0});
  const std::array probers = {cramped.open(Rules(), folder), cramped.open(Rules(), folder)};
  const std::array deadlines = {kNoDeadline, in(10min), kNoWaiting};
  std::atomic<int> wrong = 0;
  parallel_for(6, 6, [&](std::size_t thread) {
    std::mt19937_64 random(thread);
    const Deadline deadline = deadlines[thread % 3];
    for (int i = 0; i < 40; ++i) {
      const Position position = random_placement(parse_material("DTvWP"), random);
      const std::optional<EndgameValue> value =
          probers[thread % 2]->probe_value(position, deadline);
      const bool excused = !value && deadline == kNoWaiting;
      if (!excused && (!value || value != roomy->probe_value(position, kNoDeadline))) ++wrong;
    }
  });
  CHECK(wrong == 0);
}

TEST_CASE("the cache holds no more blocks than fit") {
  BlockCache<PlaneResults> cache(1 << 20);
  for (std::uint64_t key = 0; key < 5000; ++key) cache.insert(key, {});
  std::size_t kept = 0;
  for (std::uint64_t key = 0; key < 5000; ++key) {
    kept += cache.find(key, [](const PlaneResults&) { return 1; }).value_or(0);
  }
  CHECK(kept * sizeof(PlaneResults) <= 1 << 20);
  CHECK(kept * sizeof(PlaneResults) > 3 << 18);
}

TEST_CASE("only so many rule sets keep their built-in tables") {
  const Position position = parse_fen("7/7/7/7/3e3/7/7/7/6R w").position;
  BuiltInPool pool(1);
  const auto leiden = pool.slot_for(Rules());
  const auto common = pool.slot_for(Rules(Preset::common));
  CHECK(leiden == pool.slot_for(parse_rules("leiden MoveLimit=0")));
  CHECK_FALSE(leiden->value_of(position));
  REQUIRE(pool.fill(leiden, kNoDeadline));

  const std::jthread reader([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && leiden->value_of(position)) std::this_thread::yield();
  });
  REQUIRE(pool.fill(common, kNoDeadline));
  CHECK_FALSE(leiden->value_of(position));
  CHECK(common->value_of(position));
  REQUIRE(pool.fill(leiden, kNoDeadline));
  CHECK(value_text(leiden->value_of(position)) == "win 33");
}

}  // namespace
}  // namespace leaper::tb
