// What one client may use, and what happens when it goes quiet, floods or vanishes.

#include <fmt/format.h>

#include "tests/protocol/transport/server/running_server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {
namespace {

bool has_a_free_seat(const RunningServer& server, Via via) {
  return server.connect(via).ask("isready", "") == "readyok";
}

}  // namespace

TEST_CASE("both ports count towards one limit on sessions") {
  RunningServer server({"--max-sessions", "2"});
  Peer gui = server.connect(Via::tcp);
  Peer browser = server.connect(Via::websocket);
  gui.ask("isready", "readyok");
  browser.ask("isready", "readyok");

  CHECK_THAT(server.connect(Via::tcp).read_to_end(), containing("error") && containing("full"));
  Peer late = server.connect(Via::websocket);
  CHECK_THAT(late.read_to_end(), containing("full"));
  CHECK(late.close_code() == 1013);

  gui.send("quit");
  gui.read_to_end();
  CHECK(has_a_free_seat(server, Via::websocket));
  for (Peer* peer : {&gui, &browser, &late}) peer->close();
  CHECK_THAT(server.stop(), containing("refused: the server is full"));
}

TEST_CASE("connections without a session give way to newer ones, and run out of time") {
  const TemporaryDirectory folder;
  write_file(folder / "token", "secret");

  SECTION("the oldest makes room") {
    RunningServer server(
        {"--token-file", folder / "token", "--max-pending", "2", "--auth-timeout", "1000"});
    {
      Peer oldest = server.connect();
      const Peer second = server.connect();
      Peer honest = server.connect();
      honest.send("auth secret");
      CHECK(honest.ask("isready", "") == "readyok");
      CHECK(oldest.read_to_end().empty());
    }
    CHECK_THAT(server.stop(), containing("too many connections are pending"));
  }

  SECTION("silence and half a request end") {
    RunningServer server({"--token-file", folder / "token", "--auth-timeout", "1"});
    Peer visitor(server.http());
    visitor.write("GET / HTTP/1.1\r\n");
    CHECK_THAT(server.connect().read_to_end(), containing("the token did not come in time"));
    CHECK(visitor.read_to_end().empty());
    server.stop();
  }
}

TEST_CASE("a silent client is disconnected") {
  RunningServer server({"--idle-timeout", "1"});
  Peer silent = server.connect(Via::websocket);
  CHECK_THAT(silent.read_to_end(), containing("idle for 1 s"));
  CHECK(silent.close_code() == 4408);
  server.stop();
}

TEST_CASE("flags cap a session's hash, threads, puzzles and time") {
  RunningServer server({"--max-hash", "3", "--max-threads", "2", "--max-puzzle-moves", "1000",
                        "--max-job-time", "1"});
  Peer peer = server.connect(Via::websocket);
  CHECK(peer.ask("uci", "option name Hash ").ends_with("default 3 min 1 max 3"));
  peer.read_until("uciok");
  CHECK(peer.ask("uci", "option name Threads ").ends_with("max 2"));
  peer.read_until("uciok");
  CHECK_THAT(peer.ask("knight trapped limit 1001", ""), containing("error") && containing("1000"));

  Peer counting = server.connect();
  counting.send("go perft 20");
  peer.ask("go depth 99", "bestmove");
  counting.read_until("stopped");
  peer.close();
  counting.close();
  server.stop();
}

TEST_CASE("a client that floods and never reads is made to wait, and the others are served") {
  const Via via = GENERATE(Via::tcp, Via::websocket);
  RunningServer server({"--max-total-threads", "1", "--max-total-hash", "1"});
  Peer hog = server.connect(via);
  hog.ask("go infinite", "info depth");

  // Far more than the limits and the kernel's buffers hold together.
  constexpr std::size_t kEndless = std::size_t{256} << 20;
  Peer flooder = server.connect(via);
  CHECK(flooder.flood(flooder.encode("sync " + std::string(60, 'x')), kEndless) < kEndless);

  Peer other = server.connect(via);
  CHECK(play_checked_game(other, 1, 8, "go depth 3") == 8);
  for (Peer* peer : {&hog, &flooder, &other}) peer->close();
  server.stop();
}

TEST_CASE("a client that never reads cannot hold up a shutdown") {
  RunningServer server;
  Peer flooder = server.connect();
  flooder.ask("isready", "readyok");
  flooder.flood("help\n", 8 << 20);
  CHECK_THAT(server.stop(), containing("shutting down"));
}

TEST_CASE("small queues lose nothing of a long script or a long answer") {
  const Via via = GENERATE(Via::tcp, Via::websocket);
  RunningServer server({"--max-queued-input", "1", "--max-queued-output", "1"});
  Peer peer = server.connect(via);
  std::string script = peer.encode("knight trapped piece 1 624 limit 20000 path");
  for (int i = 0; i < 2000; ++i) script += peer.encode(fmt::format("sync {}", i));
  peer.write(script);

  auto lines = peer.read_until("sync 1999");
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("info"); });
  REQUIRE(lines.size() == 20'001 + 1 + 2000);
  CHECK(lines[20'000].starts_with("knight path 20000 "));
  CHECK(lines[20'002] == "sync 0");

  // An answer of hundreds of megabytes, of which little is made before `stop` gets through.
  peer.ask("knight trapped piece 1 624 limit 16000000 path", "knight path");
  peer.send("stop");
  CHECK(peer.read_until("stopped").size() < 1'000'000);
  peer.close();
  server.stop();
}

TEST_CASE("a client that vanishes leaves no search, seat or descriptor behind") {
  RunningServer server({"--max-sessions", "4", "--max-job-time", "0"});
  const std::int64_t descriptors = server.descriptors();
  std::vector<Peer> peers;
  for (const Via via : {Via::tcp, Via::tcp, Via::websocket, Via::websocket}) {
    peers.push_back(server.connect(via));
    peers.back().ask("go movetime 100000000", "info depth 3");
  }
  // With so much queued behind its search, the server has stopped reading from this one.
  peers[0].flood("status\n", 8 << 20);
  for (std::size_t i = 0; i < peers.size(); ++i) i % 2 == 0 ? peers[i].reset() : peers[i].close();

  CHECK(eventually([&] { return server.descriptors() <= descriptors; }));
  CHECK(eventually([&] { return server.running_threads() == 0; }));
  CHECK(has_a_free_seat(server, Via::tcp));
  server.stop();
}

TEST_CASE("idle sessions have no threads") {
  RunningServer server;
  std::vector<Peer> peers;
  for (int i = 0; i < 100; ++i) {
    peers.push_back(server.connect());
    peers.back().ask("uci", "uciok");
  }
  CHECK(eventually([&] { return server.threads() < 10; }));
  peers.clear();
  server.stop();
}

TEST_CASE("bursts of searches leave no pile of threads") {
  constexpr int kClients = 100;
  RunningServer server({"--max-hash", "1"});
  std::vector<Peer> peers;
  peers.reserve(kClients);
  for (int i = 0; i < kClients; ++i) peers.push_back(server.connect());
  for (int burst = 0; burst < 30; ++burst) {
    for (Peer& peer : peers) peer.send("go depth 2");
    for (Peer& peer : peers) peer.read_until("bestmove");
    // A client's next command may come while the thread of its last is still finishing.
    REQUIRE(server.threads() < 2 * kClients + 10);
  }
  peers.clear();
  server.stop();
}

TEST_CASE("a log that nobody reads does not stop the server") {
  RunningServer server;
  for (int i = 0; i < 600; ++i) REQUIRE(has_a_free_seat(server, Via::tcp));
  server.stop();
}

}  // namespace leaper::testing
