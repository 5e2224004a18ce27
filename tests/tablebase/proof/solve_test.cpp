// `leaper solve`, through the real program.

#include <csignal>
#include <filesystem>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper {
namespace {

using testing::containing;
using Words = std::vector<std::string>;

constexpr std::string_view kWon = "7/5E1/4r2/7/7/7/3L3/1l5/5R1 w - - 0 1";

struct Solving {
  std::string fen;
  Words flags;
  testing::TemporaryDirectory folder{};

  Words words(const Words& more = {}) const {
    Words all = {
        "solve",    fen, "--work", folder / "it's $work", "--certificate", folder / "whole.proof",
        "--memory", "64"};
    all.insert(all.end(), flags.begin(), flags.end());
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }

  std::string checked() const {
    return testing::run_leaper({"proof", "check", folder / "whole.proof"}).out;
  }

  long parts() const {
    std::error_code missing;
    return std::ranges::count_if(
        std::filesystem::directory_iterator(folder / "it's $work", missing),
        [](const auto& file) { return file.path().extension() == ".tried"; });
  }
};

TEST_CASE("solve splits a win that is too large for one job, goes on after a pause, and joins it") {
  const Solving solving{std::string(kWon), {"--job-nodes", "1000", "--threads", "2"}};
  CHECK_THAT(testing::run_leaper(solving.words({"--rounds", "5"})).out,
             containing("prove unknown nodes "));
  CHECK(solving.parts() > 3);
  const testing::Finished rest = testing::run_leaper(solving.words());
  CHECK(rest.status == 0);
  CHECK_THAT(rest.out, containing("prove win nodes ") && containing(" move "));
  CHECK(solving.checked() == "proof win " + solving.fen + "\n");
  CHECK(testing::run_leaper(solving.words()).out == rest.out);
}

TEST_CASE("solve survives a kill") {
  const Solving solving{std::string(kWon), {"--job-nodes", "1000"}};
  Words command = solving.words();
  command.insert(command.begin(), testing::leaper_program());
  testing::Process first(command);
  const auto deadline = std::chrono::steady_clock::now() + testing::kPatience;
  while (solving.parts() < 3 && std::chrono::steady_clock::now() < deadline)
    std::this_thread::yield();
  first.signal(SIGKILL);
  first.wait();
  CHECK_THAT(testing::run_leaper(solving.words()).out, containing("prove win "));
  CHECK(solving.checked() == "proof win " + solving.fen + "\n");
}

TEST_CASE("make hands out the jobs of a draw until it is proved", "[one-thread]") {
  const Solving solving{"7/7/5r1/7/7/7/6C/7/7 b - - 0 1",
                        {"--option", "TablebasePieces=0", "--job-nodes", "200000"}};
  testing::write_file(solving.folder / "jobs.mk",
                      testing::run_leaper(solving.words({"--makefile"})).out);
  const testing::Finished make =
      testing::Process({"/usr/bin/env", "make", "-j2", "-f", solving.folder / "jobs.mk"}).wait();
  CAPTURE(make.err);
  CHECK(make.status == 0);
  CHECK_THAT(make.out, containing("prove draw nodes "));
  CHECK(solving.checked() == "proof draw " + solving.fen + "\n");
}

TEST_CASE("solve refuses a folder that holds other work, or a record that is damaged") {
  Solving solving{std::string(kWon), {"--rounds", "1", "--job-nodes", "1000"}};
  REQUIRE(testing::run_leaper(solving.words()).status == 0);
  const testing::Finished other = testing::run_leaper(solving.words({"--rules", "common"}));
  CHECK(other.status == 1);
  CHECK_THAT(other.err, containing("holds the work on " + solving.fen + " under leiden"));

  testing::write_file(solving.folder / "it's $work/white-safe.tried", "LEAPTRIE");
  CHECK_THAT(testing::run_leaper(solving.words()).err,
             containing("white-safe.tried") && containing("remove it"));
  solving.fen = "7/7 w";
  CHECK(testing::run_leaper(solving.words()).status == 2);
}

TEST_CASE("a work folder of version 1 is taken up whole") {
  const Solving solving{std::string(kWon), {"--job-nodes", "20000", "--rounds", "0"}};
  std::filesystem::copy("tests/tablebase/proof/samples/work1", solving.folder / "it's $work");
  CHECK_THAT(testing::run_leaper(solving.words()).out, containing("prove win "));
}

}  // namespace
}  // namespace leaper
