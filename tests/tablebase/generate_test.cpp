#include <csignal>

#include "tablebase/generate/claim.hpp"
#include "tablebase/generate/makefile.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/tablebase/tables.hpp"

namespace leaper::tb {
namespace {

using testing::containing;
using testing::Finished;
using testing::leaper_program;
using testing::Process;
using testing::read_file;
using testing::run_leaper;
using testing::TemporaryDirectory;
using testing::write_file;

std::vector<std::string> generating(std::string_view material,
                                    const std::filesystem::path& folder) {
  return {"tb", "generate", "--material", std::string(material), "--dir", folder.string()};
}

std::vector<std::string> with_program(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), leaper_program());
  return arguments;
}

/// Returns how many tables there are.
std::size_t require_only_whole_tables(const std::filesystem::path& directory) {
  const Folder folder(directory);
  for (const std::filesystem::path& file : folder.files()) REQUIRE_FALSE(check_file(file));
  return folder.files().size();
}

std::size_t entries_in(const std::filesystem::path& directory) {
  return std::ranges::distance(std::filesystem::directory_iterator(directory));
}

TEST_CASE("generation says what it needs, and keeps what is done") {
  const TemporaryDirectory folder;
  const Finished first = run_leaper(generating("RvCE", folder / "new/deeper"));
  CHECK(first.status == 0);
  CHECK_THAT(first.out, containing("3 tables to make under leiden") && containing("of time") &&
                            containing("of memory") && containing("of disk"));
  CHECK_THAT(first.err, containing("left"));
  CHECK(entries_in(folder / "new/deeper") == 3);
  CHECK_THAT(run_leaper(generating("CEvR", folder / "new/deeper")).out,
             containing("all 3 tables are already"));
}

TEST_CASE("generation replaces a bad file, but not a newer one") {
  const TemporaryDirectory folder;
  const std::filesystem::path file = testing::make_table(Rules(), "RvCE", folder.path());
  const std::string good = read_file(file);

  testing::flip_byte(file, good.size() - 1);
  CHECK_THAT(run_leaper(generating("RvCE", folder.path())).err, containing("replacing"));
  CHECK((read_file(file) == good));

  const std::string newer = "LEAPERTB\3" + good.substr(9);
  write_file(file, newer);
  const Finished refused = run_leaper(generating("RvCE", folder.path()));
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, containing(file.string() + ": newer"));
  CHECK((read_file(file) == newer));
}

TEST_CASE("what will not fit is refused before anything is written") {
  const TemporaryDirectory folder;
  const Finished run = run_leaper(
      {"tb", "generate", "--pieces", "5", "--memory", "100", "--dir", folder / "tables"});
  CHECK(run.status == 1);
  CHECK_THAT(run.err, containing("not enough memory"));
  CHECK_FALSE(std::filesystem::exists(folder / "tables"));

  const Catalog catalog(Rules(), 2);
  const Plan plan = make_plan(catalog, std::vector{0, 1}, folder.path());
  CHECK_THROWS_WITH(require_room(plan, {.disk_bytes = 1000}), containing("not enough disk"));
  const std::uint64_t one_table = plan.total().memory_bytes;
  CHECK(concurrent_jobs(plan.jobs, {.threads = 8}) == 2);
  CHECK(concurrent_jobs(plan.jobs, {.threads = 8, .memory_bytes = one_table * 3 / 2}) == 1);
}

TEST_CASE("a write that fails leaves only whole tables") {
  const TemporaryDirectory folder;
  std::vector<std::string> command = with_program(generating("RvCE", folder.path()));
  command.insert(command.begin(), {"bash", "-c", R"(ulimit -f 4 && exec "$@")", "bash"});
  const Finished run = Process(command).wait();
  CHECK(run.status == 1);
  CHECK_THAT(run.err, containing("cannot write") && containing("RvCE"));
  CHECK(require_only_whole_tables(folder.path()) == 2);
  CHECK(entries_in(folder.path()) == 2);
}

TEST_CASE("a killed run is picked up where it stopped") {
  const TemporaryDirectory folder;
  const Catalog catalog(Rules(), 3);
  const std::filesystem::path last = folder / file_name(catalog.table(parse_material("RvCE")));
  {
    // The claim keeps the run from finishing before the signal comes.
    const std::optional<Claim> claim = Claim::take(last, false);
    REQUIRE(claim);
    CHECK_FALSE(Claim::take(last, false));
    Process run(with_program(generating("RvCE", folder.path())));
    run.read_until("needs");
    run.signal(SIGKILL);
    CHECK(run.wait().status == 128 + SIGKILL);
  }
  CHECK(require_only_whole_tables(folder.path()) < 3);
  write_file(last.string() + ".part", std::string(100'000, 'x'));

  CHECK(run_leaper(generating("RvCE", folder.path())).status == 0);
  CHECK(require_only_whole_tables(folder.path()) == 3);
  CHECK(entries_in(folder.path()) == 3);
}

TEST_CASE("generation stops when asked, and leaves only whole tables") {
  const TemporaryDirectory folder;
  const Catalog catalog(Rules(), 3);
  const Plan plan = make_plan(catalog, catalog.closure(catalog.entry(parse_material("RvCE")).table),
                              folder.path());
  std::stop_source stop;
  const auto stop_at_last = [&](const Progress& progress) {
    if (progress.job == &plan.jobs.back()) stop.request_stop();
  };
  CHECK_THROWS_AS(generate(plan, {}, stop_at_last, stop.get_token()), Interrupted);
  CHECK(require_only_whole_tables(folder.path()) == 2);
  CHECK(entries_in(folder.path()) == 2);

  // A run that is waiting for another's table obeys a signal too.
  const std::optional<Claim> claim = Claim::take(plan.jobs.back().file, false);
  Process run(with_program(generating("RvCE", folder.path())));
  run.read_until("needs");
  run.signal(SIGTERM);
  const Finished stopped = run.wait();
  CHECK(stopped.status == 128 + SIGTERM);
  CHECK_THAT(stopped.err, containing("stopped after 0 tables"));
}

TEST_CASE("two runs share a folder, and no table is made twice") {
  const TemporaryDirectory folder;
  const std::vector<std::string> command =
      with_program({"tb", "generate", "--pieces", "3", "--threads", "1", "--dir", folder.path()});
  Process first(command);
  Process second(command);
  int written = 0;
  for (Process* process : {&first, &second}) {
    const Finished run = process->wait();
    CHECK(run.status == 0);
    const std::size_t at = run.out.find("wrote ");
    if (at != std::string::npos) written += std::stoi(run.out.substr(at + 6));
  }
  CHECK(written == 52);
  CHECK(require_only_whole_tables(folder.path()) == 52);
  CHECK(entries_in(folder.path()) == 52);
}

TEST_CASE("make runs the plan, two jobs at once, whatever the folder is called") {
  const TemporaryDirectory home;
  const std::filesystem::path folder = home / R"(it's $(HOME) \#1; 50% `x`: "a*")";
  const std::vector<std::string> plan = {"tb",      "plan",   "--material", "RLvCE",
                                         "--rules", "common", "--dir",      folder};
  CHECK_THAT(run_leaper(plan).out, containing("job RTvCE cpu") && containing(" after RvCE RTvC") &&
                                       containing("total jobs 9 done 0"));

  std::vector<std::string> with_makefile = plan;
  with_makefile.emplace_back("--makefile");
  write_file(home / "jobs.mk", run_leaper(with_makefile).out);
  const auto make = [&](const std::string& setting) {
    return Process({"make", "-s", "-j2", "-C", home.path(), "-f", "jobs.mk", setting},
                   {"MAKEFLAGS="})
        .wait();
  };
  CHECK(make("THREADS=1").status == 0);
  CHECK(require_only_whole_tables(folder) == 9);
  CHECK_THAT(run_leaper(plan).out, containing("total jobs 0 done 9"));
  CHECK(make("RUN=false").status == 0);
}

TEST_CASE("a makefile cannot be made to run a folder's name") {
  const Catalog catalog(Rules(), 2);
  const Plan plan = make_plan(catalog, std::vector{0}, "a\nall: ; false");
  CHECK_THROWS_WITH(to_makefile(plan, "leaper"), containing("line break"));
}

}  // namespace
}  // namespace leaper::tb
