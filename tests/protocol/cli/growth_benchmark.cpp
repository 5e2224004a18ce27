// Runs the real program on jobs of a usual size and of ten times that, and prints what each cost.
// It fails on a wrong answer.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <random>
#include <unordered_set>

#include "engine/board/game.hpp"
#include "engine/support/text.hpp"
#include "tests/protocol/transport/server/running_server.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {
namespace {

using Words = std::vector<std::string>;

constexpr int kUsualPlies = 150;

/// With a small hash table, whose cost would hide that of the job.
Words leaper_with(const Words& arguments) {
  Words command = {LEAPER_PROGRAM, "--option", "Hash=1", "--option", "MoveLimit=0"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Finished finish(Process& process) {
  process.close_input();
  Finished finished = process.wait();
  if (finished.status != 0) throw std::runtime_error("the program failed: " + finished.err);
  return finished;
}

Finished run(const Words& arguments) {
  Process leaper(leaper_with(arguments));
  return finish(leaper);
}

/// Random moves with no capture, which is the worst case: all of the history may yet repeat.
std::string quiet_game(int plies, char separator = ' ', unsigned seed = 1) {
  std::mt19937 random(seed);
  Game game;
  std::unordered_set<Key> seen;
  while (std::ssize(game.moves()) < plies) {
    const MoveList moves = game.legal_moves();
    const Move move = *(moves.begin() + random() % moves.size());
    const Position next = game.position().after(move);
    if (!game.position().is_capture(move) && !board_outcome(game.rules(), next) &&
        seen.insert(next.key()).second) {
      game.play(move);
    }
  }
  std::string text;
  for (const Move move : game.moves()) text += to_string(move) + separator;
  return text;
}

std::string write_games(const TemporaryDirectory& folder, int games, int plies) {
  std::ofstream file(folder / "games.pgn");
  for (int game = 0; game < games; ++game) {
    file << "[Event \"?\"]\n\n" << quiet_game(plies, ' ', game) << "*\n\n";
  }
  return folder / "games.pgn";
}

Usage position_and_go(int plies) {
  const std::string script = "position startpos moves " + quiet_game(plies) + "\ngo depth 1";
  Process leaper(leaper_with({}));
  for (int i = 0; i < 1000; ++i) {
    leaper.send(script);
    expect(leaper.read_until("bestmove").front(), "info depth 1");
  }
  return finish(leaper).usage;
}

Usage cecp_moves(int plies) {
  const std::string script = "new\nforce\n" + quiet_game(plies, '\n') + "ping 1";
  Process leaper(leaper_with({}));
  leaper.send("xboard");
  for (int i = 0; i < 100; ++i) {
    leaper.send(script);
    expect(leaper.read_line().value_or(""), "pong 1");
  }
  return finish(leaper).usage;
}

Usage pgn_out_and_in(int plies) {
  const std::string moves = quiet_game(plies);
  Process leaper(leaper_with({}));
  leaper.send("position startpos moves " + moves);
  for (int i = 0; i < 200; ++i) {
    leaper.send("pgn save");
    leaper.send("pgn load" +
                leaper.read_until("pgn text").back().substr(std::string_view("pgn text").size()));
    expect(leaper.read_until("pgn moves").back(), trim(moves));
  }
  return finish(leaper).usage;
}

Usage analyse(int games, int plies) {
  const TemporaryDirectory folder;
  const Finished finished = run({"analyse", write_games(folder, games, plies), "--depth", "1",
                                 "--output", folder / "annotated.pgn"});
  expect(finished.err, fmt::format("game {}:", games));
  return finished.usage;
}

Finished match(int games, Words flags) {
  flags.insert(flags.begin(), {"match", "--engine", "name=a", "--engine", "name=b", "--each",
                               std::string("cmd=") + LEAPER_PROGRAM, "depth=3", "--max-moves",
                               "100", "--games", std::to_string(games)});
  Finished finished = run(flags);
  expect(finished.out, fmt::format(" {}: wins", games));
  return finished;
}

Usage openings(int games) {
  const TemporaryDirectory folder;
  return match(2, {"--openings", write_games(folder, games, kUsualPlies), "plies=12"}).usage;
}

/// The file is one real game, copied for every round.
Usage resume(int games) {
  constexpr std::string_view kRound = "[Round \"1\"]";
  const TemporaryDirectory folder;
  const std::string path = folder / "match.pgn";
  match(1, {"--pgn", path});
  const std::string game = read_file(path);
  expect(game, kRound);
  std::ofstream file(path);
  for (int round = 1; round <= games; ++round) {
    file << std::string(game).replace(game.find(kRound), kRound.size(),
                                      fmt::format("[Round \"{}\"]", round));
  }
  file.close();
  return match(games, {"--pgn", path, "--resume"}).usage;
}

/// All are connected and ask at once, half by TCP and half by WebSocket.
Usage clients(int count) {
  RunningServer server(leaper_with({"serve"}), {});
  std::vector<Peer> peers;
  peers.reserve(count);
  for (int i = 0; i < count; ++i)
    peers.push_back(server.connect(i % 2 == 0 ? Via::tcp : Via::websocket));
  for (Game game; game.moves().size() < 10;) {
    for (Peer& peer : peers) {
      peer.write(peer.encode("position fen " + game.fen()) + peer.encode("go depth 2"));
    }
    Move best;
    for (Peer& peer : peers) {
      const std::string answer = peer.read_until("bestmove").back();
      best = parse_move(game.rules(), game.position(), split_words(answer).at(1));
    }
    game.play(best);
  }
  peers.clear();
  server.stop();
  return server.usage();
}

/// `command` follows `knight`, and `answer` starts the last line.
Usage puzzle(const std::string& command, std::string_view answer) {
  Process leaper(leaper_with({}));
  leaper.send("knight " + command);
  const Finished finished = finish(leaper);
  expect(finished.out, answer);
  return finished.usage;
}

Usage steps(int count) {
  return puzzle(fmt::format("probability 300 300 {} 0 0", count), "knight probability");
}

Usage heat_map(int squares) {
  return puzzle(fmt::format("probability 500 {} 1000 0 0 picture png", squares / 500),
                "knight probability");
}

Usage expectation(int squares) {
  const int side = static_cast<int>(std::sqrt(squares));
  return puzzle(fmt::format("expected {0} {0} 0 0", side), "knight expected");
}

Usage exact_steps(int count) {
  return puzzle(fmt::format("probability 8 8 {} 0 0 exact", count), " exact ");
}

Usage walk(int moves) {
  return puzzle(fmt::format("trapped piece 1 624 limit {}", moves),
                fmt::format("moves {} last", moves));
}

struct Job {
  std::string_view kind;
  std::string_view name;
  int usual_size;
  Usage (*measure)(int size);
};

constexpr auto kJobs = std::to_array<Job>({
    {"game", "plies: position and go, 1,000 times", kUsualPlies, position_and_go},
    {"game", "plies: CECP moves, 100 games", kUsualPlies, cecp_moves},
    {"game", "plies: pgn save and load, 200 times", kUsualPlies, pgn_out_and_in},
    {"game", "plies: analyse, 20 games", kUsualPlies, [](int plies) { return analyse(20, plies); }},
    {"pgn", "games: analyse", 30, [](int games) { return analyse(games, kUsualPlies); }},
    {"pgn", "games: match --openings", 1000, openings},
    {"pgn", "games: match --resume", 1000, resume},
    {"clients", "clients: 10 searches each", 100, clients},
    {"puzzles", "steps: probability on 300 x 300", 5000, steps},
    {"puzzles", "squares: heat map of 1,000 steps", 250'000, heat_map},
    {"puzzles", "moves: trapped", 1'500'000, walk},
    {"puzzles", "squares: expected", 90'000, expectation},
    {"puzzles", "steps: exact on 8 x 8", 4000, exact_steps},
});

void print_growth(const Job& job) {
  const Usage usual = job.measure(job.usual_size);
  const Usage tenfold = job.measure(10 * job.usual_size);
  fmt::print("{:>9} {:<36} {:6.2f} {:6.2f} {:5.1f} {:8.1f} {:6.1f} {:5.1f}\n", job.usual_size,
             job.name, usual.cpu_seconds, tenfold.cpu_seconds,
             tenfold.cpu_seconds / usual.cpu_seconds, usual.peak_megabytes, tenfold.peak_megabytes,
             tenfold.peak_megabytes / usual.peak_megabytes);
  std::fflush(stdout);
}

}  // namespace
}  // namespace leaper::testing

int main(int argc, char** argv) try {
  using namespace leaper::testing;
  const std::vector<std::string_view> chosen(argv + 1, argv + argc);
  for (const std::string_view kind : chosen) {
    if (std::ranges::count(kJobs, kind, &Job::kind) > 0) continue;
    throw std::invalid_argument("usage: benchmark_growth [game] [pgn] [clients] [puzzles]");
  }
  allow_many_connections();
  fmt::print("{:<46} {:>6} {:>6} {:>5} {:>8} {:>6} {:>5}\n", "    usual", "CPU s", "x10", "ratio",
             "peak MB", "x10", "ratio");
  for (const Job& job : kJobs) {
    if (chosen.empty() || std::ranges::count(chosen, job.kind) > 0) print_growth(job);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
