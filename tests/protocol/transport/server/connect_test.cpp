// `leaper connect` as a GUI sees it.

#include "tests/protocol/transport/server/running_server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {
namespace {

std::vector<std::string> connect_command(const RunningServer& server) {
  return {leaper_program(), "connect", to_string(server.tcp())};
}

}  // namespace

TEST_CASE("connect sends the token, and then is a local engine in any dialect") {
  const TemporaryDirectory folder;
  write_file(folder / "token", "secret\n");
  write_file(folder / "wrong", "guess\n");
  RunningServer server({"--token-file", folder / "token"});
  const auto through = [&](std::string_view token_file, std::string_view input) {
    return run_leaper({"connect", to_string(server.tcp()), "--token-file", folder / token_file},
                      input);
  };

  // Larger than the pipes, in both directions.
  std::string script = "xboard\n";
  for (int i = 0; i < 20'000; ++i) script += "ping " + std::to_string(i) + "\n";
  const Finished relayed = through("token", script);
  CHECK(relayed.status == 0);
  CHECK(relayed.err.empty());
  CHECK(relayed.out.ends_with("pong 19999\n"));
  CHECK((relayed.out == run_leaper({}, script).out));
  CHECK_THAT(through("token", "go depth 3").out, containing("bestmove"));

  const Finished refused = through("wrong", "uci\n");
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, containing("wrong token"));
  CHECK_THAT(through("missing", "").err, containing("token file"));
  server.stop();
}

TEST_CASE("connect keeps the line alive while a person thinks, and ends on quit") {
  RunningServer server({"--idle-timeout", "2"});
  Process gui(connect_command(server));
  gui.send("isready");
  CHECK(gui.read_line() == "readyok");

  // A client that came later and kept silent shows that the time has passed.
  CHECK_THAT(server.connect().read_to_end(), containing("idle"));
  gui.send("isready");
  CHECK(gui.read_line() == "readyok");
  gui.send("quit");
  const Finished finished = gui.wait();
  CHECK(finished.status == 0);
  CHECK(finished.out.empty());
  server.stop();
}

TEST_CASE("connect ends when its GUI or its server goes") {
  RunningServer server;
  Process orphan(connect_command(server));
  orphan.send("go movetime 100000000");
  orphan.read_until("info depth");
  orphan.close_input();
  orphan.close_output();
  CHECK(orphan.wait().status == 1);

  Process gui(connect_command(server));
  gui.send("go infinite");
  gui.read_until("info depth");
  server.stop();
  const Finished finished = gui.wait();
  CHECK(finished.status == 1);
  CHECK_THAT(finished.out, containing("bestmove"));
  CHECK_THAT(finished.err, containing("the server closed the connection"));
}

TEST_CASE("connect names what is wrong with an address") {
  RunningServer server;
  CHECK(server.connect().ask("isready", "") == "readyok");
  server.stop();
  const Finished nobody = run_leaper({"connect", to_string(server.tcp())});
  CHECK(nobody.status == 1);
  CHECK_THAT(nobody.err, containing("cannot connect to " + to_string(server.tcp())));
  CHECK(run_leaper({"connect"}).status == 2);
  CHECK(run_leaper({"connect", "localhost:port"}).status == 2);
}

}  // namespace leaper::testing
