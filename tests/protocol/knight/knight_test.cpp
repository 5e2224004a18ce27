#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "protocol/dialects/dialects.hpp"
#include "protocol/session/host.hpp"
#include "protocol/session/session.hpp"
#include "puzzles/picture/bitmap.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper {
namespace {

using testing::containing;
using Lines = std::vector<std::string>;

const std::string kTrappedKnight = "knight trapped squares 2016 moves 2015 last 2084 x 10 y 23";
const std::string kEndlessWalk = "knight trapped piece wazir limit 1000000000000";

class PuzzleClient {
 public:
  explicit PuzzleClient(const Limits& limits = {})
      : host_(limits), session_(host_, choose_dialect, [this] { wake(); }) {}

  void send(const std::string& lines) { session_.receive(lines + '\n'); }

  /// The lines before the first that starts with `prefix`.
  Lines read_to(std::string_view prefix) {
    Lines lines;
    for (std::string line; !(line = read_line()).starts_with(prefix);) lines.push_back(line);
    return lines;
  }

  /// The whole answer, without progress.
  Lines ask(const std::string& command) {
    send(command + "\nsync");
    Lines lines = read_to("sync");
    std::erase_if(lines, [](const auto& line) { return line.starts_with("info string knight"); });
    return lines;
  }

  std::string ask_line(const std::string& command) {
    const Lines lines = ask(command);
    REQUIRE(lines.size() == 1);
    return lines.front();
  }

  /// The cause given by a command that must be refused.
  std::string refusal_of(const std::string& command) {
    std::string line = ask_line(command);
    CHECK_THAT(line, containing("info string error: "));
    return line;
  }

 private:
  void wake() {
    const std::scoped_lock lock(mutex_);
    awake_ = true;
    woken_.notify_one();
  }

  std::string read_line() {
    while (unread_.empty()) {
      std::unique_lock lock(mutex_);
      REQUIRE(woken_.wait_for(lock, testing::kPatience, [this] { return awake_; }));
      awake_ = false;
      lock.unlock();
      std::ranges::copy(testing::lines_of(session_.take_output()), std::back_inserter(unread_));
    }
    std::string line = std::move(unread_.front());
    unread_.pop_front();
    return line;
  }

  std::mutex mutex_;
  std::condition_variable woken_;
  bool awake_ = false;
  std::deque<std::string> unread_;
  Host host_;
  Session session_;
};

Limits remote_limits() { return {.remote = true, .puzzles = puzzles::Limits::for_server()}; }

TEST_CASE("each knight command answers in its documented form") {
  const std::vector<std::pair<std::string, std::string>> answers{
      {"probability 8 8 2 4 4", "probability 0.875 log10 -0.057991946978"},
      {"probability 8 8 2 4 4 exact", "probability 0.875 log10 -0.057991946978 exact 7/8"},
      {"probability 1 1 1 0 0", "probability 0 log10 -inf"},
      {"probability 8 8 10000 4 4", "probability 3.14149844663e-1242 log10 -1241.502863150693"},
      {"probability 4 4 1 1 1 piece Camel", "probability 0 log10 -inf"},
      {"expected 8 8 4 4", "expected 5.41775046081"},
      {"expected 1 2 0 0 piece 1 0", "expected 1.33333333333"},
      {"trapped", "trapped squares 2016 moves 2015 last 2084 x 10 y 23"},
      {"trapped BOARD antidiagonal", "trapped squares 2402 moves 2401 last 1378 x 0 y 51"},
      {"trapped limit 1", "free squares 2 moves 1 last 10 x 2 y -1"},
      {"trapped start 10 visits 2 limit 2", "free squares 3 moves 2 last 10 x 2 y -1"},
      {"square 2084", "square 2084 x 10 y 23"},
      {"square 7 board diamond", "square 7 x 2 y 0"},
      {"number -1 -1", "square 7 x -1 y -1"},
      {"number 3000000000 0 board shell", "square 9000000000000000001 x 3000000000 y 0"},
  };
  PuzzleClient client;
  for (const auto& [command, answer] : answers) {
    CHECK(client.ask_line("knight " + command) == "knight " + answer);
  }
  CHECK(client.ask("knight trapped piece zebra") == client.ask("knight trapped piece 3 2"));
}

TEST_CASE("every dialect has the knight commands") {
  for (const std::string greeting : {"uci", "ugi", "xboard"}) {
    CHECK(PuzzleClient().ask(greeting + "\nknight trapped").back() == kTrappedKnight);
  }
}

TEST_CASE("a remote client gets paths and maps as lines") {
  PuzzleClient client(remote_limits());
  const Lines path = client.ask("knight trapped path");
  REQUIRE(path.size() == 2016 + 8 + 1);
  CHECK(path[0] == "knight path 0 square 1 x 0 y 0");
  CHECK(path[2015] == "knight path 2015 square 2084 x 10 y 23");
  CHECK(path[2016] == "knight blocker square 1733 x 11 y 21");
  CHECK(path.back() == kTrappedKnight);

  CHECK(client.ask("knight probability 2 3 1 0 0 map exact") ==
        Lines{"knight map 0 0.125 0 0.125", "knight map 1 0.125 0 0.125",
              "knight probability 0.125 log10 -0.903089986992 exact 1/8"});
  CHECK(client.ask("knight expected 1 2 0 0 map") ==
        Lines{"knight map 0 1 1", "knight expected 1"});
}

TEST_CASE("a picture sent as data equals the file") {
  const testing::TemporaryDirectory folder;
  const std::string command = GENERATE("knight trapped limit 99", "knight probability 5 4 3 0 0",
                                       "knight expected 3 4 0 0");
  const std::string format = GENERATE("png", "svg");
  const auto file = folder / ("a picture." + format);
  const std::string summary = PuzzleClient().ask_line(command + " picture " + file.string());
  const std::string bytes = testing::read_file(file);
  CHECK(bytes.substr(1, 3) == (format == "png" ? "PNG" : "svg"));

  const Lines lines = PuzzleClient(remote_limits()).ask(command + " picture " + format);
  const std::string prefix = "knight picture " + format + ' ';
  std::string data;
  for (const std::string& line : lines) {
    if (line.starts_with(prefix)) data += line.substr(prefix.size());
  }
  CHECK(data == puzzles::encode_base64(bytes));
  CHECK(lines.back() == summary);
}

TEST_CASE("a b-file numbers the squares from 1") {
  const testing::TemporaryDirectory folder;
  const auto file = folder / "b316667.txt";
  CHECK(PuzzleClient().ask_line("knight trapped bfile " + file.string()) == kTrappedKnight);
  const std::string text = testing::read_file(file);
  CHECK(text.starts_with("1 1\n2 10\n3 3\n"));
  CHECK(text.ends_with("\n2016 2084\n"));
}

TEST_CASE("a remote client can name no file and is held to the server's limits") {
  const testing::TemporaryDirectory folder;
  PuzzleClient client(remote_limits());
  for (const std::string command :
       {"trapped picture ", "trapped bfile ", "expected 8 8 0 0 picture ",
        "probability 8 8 1 0 0 PICTURE "}) {
    CHECK_THAT(client.refusal_of("knight " + command + (folder / "a.png").string()),
               containing("remote"));
  }
  CHECK(std::filesystem::is_empty(folder.path()));
  CHECK_THAT(client.refusal_of("knight trapped limit 20000001"), containing("to 20000000"));
  CHECK_THAT(client.refusal_of("knight probability 501 500 1 0 0 map"),
             containing("250000 squares"));
  CHECK_THAT(client.refusal_of("knight probability 999 999 999999 0 0"),
             containing("past the limit"));
}

TEST_CASE("a bad knight command gets one error that names the cause") {
  const testing::TemporaryDirectory folder;
  std::filesystem::create_directory(folder / "folder.png");
  const std::vector<std::pair<std::string, std::string>> causes{
      {"probability 8 8 2 8 0", "(8,0) is off the 8 x 8 board"},
      {"probability 8 8 -2 4 4", "STEPS must be"},
      {"probability 8 eight 2 4 4", "'eight'"},
      {"probability 8 8 2 4", "missing for COL"},
      {"probability 8 8 2 4 4 exat", "did you mean 'exact'"},
      {"expected 8 8 4 4 exact", "unknown option 'exact'"},
      {"trapped piece 0 0", "(0,0)"},
      {"trapped piece 1", "second leg"},
      {"trapped piece horse", "unknown piece 'horse'"},
      {"trapped board hex", "spiral, antidiagonal, diamond, shell"},
      {"trapped limit 1 limit 2", "limit is given twice"},
      {"trapped visits 0", "visits must be"},
      {"trapped bfile png", "bfile needs a name"},
      {"trapped picture " + (folder / "a.gif").string(), ".png or .svg"},
      {"trapped picture " + (folder / "folder.png").string(), "not an ordinary file"},
      {kEndlessWalk.substr(7) + " picture " + (folder / "no/a.png").string(), "No such file"},
      {"square 0", "N must be"},
      {"square 99999999999999999999", "N must be"},
      {"number -1 0 board shell", "off the shell board"},
  };
  PuzzleClient client;
  for (const auto& [command, cause] : causes) {
    CHECK_THAT(client.refusal_of("knight " + command), containing(cause));
  }
}

TEST_CASE("a long puzzle reports progress, answers isready, stops, and harms nothing") {
  const testing::TemporaryDirectory folder;
  const auto file = folder / "old.png";
  testing::write_file(file, "old");
  PuzzleClient client;
  const Lines board = client.ask("position startpos moves g3g4\nd");

  client.send(kEndlessWalk + " picture " + file.string());
  CHECK(client.read_to("info string knight moves ").empty());
  client.send("isready");
  for (const std::string& line : client.read_to("readyok")) CHECK(line.starts_with("info "));
  CHECK(client.ask_line("stop") == "stopped knight trapped");

  CHECK(client.ask("d") == board);
  CHECK(testing::read_file(file) == "old");
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder.path())) == 1);
}

TEST_CASE("a stop that is already waiting ends long puzzles but not quick ones") {
  CHECK(PuzzleClient().ask("knight probability 900 900 999999 0 0\n"
                           "knight probability 8 8 2 4 4\nstop") ==
        Lines{"stopped knight probability", "knight probability 0.875 log10 -0.057991946978"});
}

}  // namespace
}  // namespace leaper
