// What the runner adds to a move: the whole time of a match between engines that answer at once,
// with clocks, PGN and JSON. That includes the engines' own work, so it is an upper bound.

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "engine/record/pgn_reader.hpp"
#include "engine/record/text_file.hpp"
#include "protocol/match/runner.hpp"

namespace leaper::match {
namespace {

double own_cpu_seconds() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void measure(const std::filesystem::path& folder) {
  MatchSettings settings{.games = 400, .files = {folder / "games.pgn", folder / "result.json"}};
  EngineSpec mock{.command = MOCK_ENGINE, .arguments = {"style=random"}};
  mock.limits.control = parse_time_control("600+1");
  settings.engines = {mock, mock};

  Control control;
  const double cpu_before = own_cpu_seconds();
  const Clock::time_point start = Clock::now();
  const MatchReport report = run_match(settings, control);
  const double seconds = in_seconds(Clock::now() - start);
  const double cpu = own_cpu_seconds() - cpu_before;
  if (!report.stop_cause.empty()) throw std::runtime_error(report.stop_cause);

  double moves = 0;
  for (PgnReader reader(read_bytes(settings.files.pgn)); const auto game = reader.next();) {
    moves += static_cast<double>(game->main_line.moves.size()) - kDefaultOpeningPlies;
  }
  fmt::print("{} games, {} moves: {:.4f} ms a move in all, {:.4f} ms of it the runner's CPU\n",
             report.tally.games().size(), moves, 1000 * seconds / moves, 1000 * cpu / moves);
}

}  // namespace
}  // namespace leaper::match

int main() try {
  std::signal(SIGPIPE, SIG_IGN);
  const auto folder = std::filesystem::temp_directory_path() / fmt::format("leaper-{}", getpid());
  std::filesystem::create_directory(folder);
  leaper::match::measure(folder);
  std::filesystem::remove_all(folder);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
