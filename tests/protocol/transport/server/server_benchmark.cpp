// Loads a real server on loopback, and prints what it cost. It fails on a wrong answer.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <future>
#include <thread>

#include "tests/protocol/transport/server/running_server.hpp"

namespace leaper::testing {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

RunningServer start_server() { return RunningServer({LEAPER_PROGRAM, "serve"}, {}); }

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Every other client comes through the WebSocket.
Via via_for(unsigned client) { return client % 2 == 0 ? Via::tcp : Via::websocket; }

void print_use(std::string_view when, const RunningServer& server) {
  fmt::print("  {:<34} {:6.1f} MB {:5} descriptors {:3} threads\n", when,
             static_cast<double>(server.resident_kilobytes()) / 1024, server.descriptors(),
             server.threads());
}

void idle_sessions() {
  RunningServer server = start_server();
  print_use("no session", server);
  std::vector<Peer> peers;
  for (unsigned i = 0; i < 1000; ++i) {
    Peer& peer = peers.emplace_back(server.connect(via_for(i)));
    peer.ask("uci", "uciok");
    peer.send("position startpos moves g3g4");
    peer.ask("isready", "readyok");
  }
  print_use("1,000 sessions", server);
  for (Peer& peer : peers) peer.ask("go depth 3", "bestmove");
  std::this_thread::sleep_for(13s);
  print_use("13 s after each has searched", server);
  peers.clear();
  server.stop();
}

void many_games() {
  RunningServer server = start_server();
  const auto start = Clock::now();
  std::vector<std::future<int>> games(64);
  for (unsigned seed = 0; seed < games.size(); ++seed) {
    games[seed] = std::async(std::launch::async, [&server, seed] {
      Peer peer = server.connect(via_for(seed));
      return play_checked_game(peer, seed, 100'000, "go nodes 3000");
    });
  }
  int plies = 0;
  for (auto& game : games) plies += game.get();
  fmt::print("  64 games at once, {} plies in {:.1f} s, none lost, mixed or illegal\n", plies,
             milliseconds_since(start) / 1000);
  server.stop();
}

void print_latency(std::string_view who, Peer& peer) {
  std::vector<double> times;
  for (int i = 0; i < 1000; ++i) {
    std::this_thread::sleep_for(1ms);
    const auto start = Clock::now();
    peer.ask("isready", "readyok");
    times.push_back(milliseconds_since(start));
  }
  std::ranges::sort(times);
  fmt::print("  {:<34} median {:.2f} ms, 99th percentile {:.2f} ms, worst {:.2f} ms\n", who,
             times[499], times[989], times.back());
}

void isready_latency() {
  RunningServer server = start_server();
  std::vector<Peer> searchers;
  const auto start_searches = [&](std::size_t count) {
    while (searchers.size() < count) {
      searchers.emplace_back(server.connect()).ask("go infinite", "info depth");
    }
  };
  start_searches(std::thread::hardware_concurrency());
  Peer gui = server.connect(Via::tcp);
  Peer browser = server.connect(Via::websocket);
  print_latency("a searching session", searchers.front());
  print_latency("an idle session", gui);
  print_latency("an idle WebSocket", browser);

  Peer flooder = server.connect();
  std::jthread flooding([&flooder](const std::stop_token& stop) {
    while (!stop.stop_requested()) flooder.flood("move a3a4\nundo\n", 1 << 20);
  });
  print_latency("an idle session, beside a flood", gui);
  flooding = {};
  flooder.reset();

  start_searches(64);
  print_latency("an idle session, 64 searches", gui);
  fmt::print("  {} threads were running at the end\n", server.running_threads());
  server.stop();
}

/// One in five is cut off in mid-search: by a reset or a plain close, on either port.
void visit(const RunningServer& server, unsigned number) {
  Peer peer = server.connect(via_for(number));
  if (number % 5 == 0) {
    peer.ask("go infinite", "info depth");
    number % 4 < 2 ? peer.reset() : peer.close();
  } else if (number % 5 == 1) {
    peer.ask("go depth 2", "bestmove");
  } else {
    peer.ask("uci", "uciok");
    peer.send("quit");
    peer.read_to_end();
  }
}

void many_connections() {
  RunningServer server = start_server();
  for (unsigned count = 1; count <= 10'000; ++count) {
    visit(server, count);
    if (count != 1000 && count % 2500 != 0) continue;
    std::this_thread::sleep_for(500ms);
    print_use(fmt::format("after {} connections", count), server);
  }
  server.stop();
}

struct Part {
  std::string_view name;
  void (*run)();
};

constexpr std::array<Part, 4> kParts{{{"idle", idle_sessions},
                                      {"games", many_games},
                                      {"isready", isready_latency},
                                      {"connections", many_connections}}};

}  // namespace
}  // namespace leaper::testing

int main(int argc, char** argv) try {
  using namespace leaper::testing;
  allow_many_connections();

  const std::vector<std::string_view> chosen(argv + 1, argv + argc);
  for (const std::string_view name : chosen) {
    if (std::ranges::count(kParts, name, &Part::name) > 0) continue;
    throw std::invalid_argument("usage: benchmark_server [idle] [games] [isready] [connections]");
  }
  for (const Part& part : kParts) {
    if (!chosen.empty() && std::ranges::count(chosen, part.name) == 0) continue;
    fmt::print("{}\n", part.name);
    part.run();
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
