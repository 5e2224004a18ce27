#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {
namespace {

std::string output_of(const std::vector<std::string>& command) {
  const Finished finished = Process(command, {"DESTDIR="}).wait();
  CAPTURE(command, finished.out, finished.err);
  REQUIRE(finished.status == 0);
  return finished.out;
}

/// Installs, and then moves the whole folder, as whoever unpacks a tarball does.
std::filesystem::path install(const std::string& component, const TemporaryDirectory& folder) {
  output_of({CMAKE_PROGRAM, "--install", BUILD_FOLDER, "--component", component, "--prefix",
             folder / "first place"});
  std::filesystem::rename(folder / "first place", folder / "second place");
  return folder / "second place";
}

TEST_CASE("The program is installed with its manual page") {
  const TemporaryDirectory folder;
  const std::filesystem::path prefix = install("program", folder);
  CHECK(read_file(prefix / "share/man/man1/leaper.1") ==
        output_of({prefix / "bin/leaper", "--manual"}));
}

TEST_CASE("Another CMake project finds Leaper, and searches with the tables") {
  const TemporaryDirectory folder;
  const std::string prefix = install("development", folder);
  output_of({CMAKE_PROGRAM, "-S", "tests/install/consumer", "-B", folder / "build", "-G",
             CMAKE_GENERATOR, std::string("-DCMAKE_CXX_COMPILER=") + CXX_COMPILER,
             "-DCMAKE_PREFIX_PATH=" + prefix});
  // Rather than a Leaper that is installed on the machine.
  CHECK_THAT(read_file(folder / "build/CMakeCache.txt"), containing("Leaper_DIR:PATH=" + prefix));
  output_of({CMAKE_PROGRAM, "--build", folder / "build"});

  const std::vector<std::string> lines = lines_of(output_of({folder / "build/consumer"}));
  REQUIRE(lines.size() == 3);
  CHECK(lines[0] == "win 19");
  CHECK(lines[1] == "bestmove a7a6");
  CHECK(lines[2] != "tbhits 0");
}

}  // namespace
}  // namespace leaper::testing
