// An engine that answers at once, and misbehaves on request. Its arguments are KEY=VALUE words:
//
//   fault=KIND    what it does on its second `go`: see misbehave()
//   start=KIND    exit, mute or refuse, in place of a proper handshake
//   once=FILE     it can start only while this file is missing, and makes it
//   style=random  aimless moves; by default it runs for the den
//   score=N       the centipawns that it reports
//   rules=no      it has no options for the rules
//   ok=WORD       its word for `uciok`
//   delay=MS      the time that each move takes
//   hold=FILE     it and a child that ignores its input share a lock on this file

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <iostream>
#include <map>
#include <string>
#include <thread>

#include "engine/board/movegen.hpp"
#include "engine/board/notation.hpp"
#include "engine/board/rule_choice.hpp"
#include "engine/support/text.hpp"

namespace leaper {
namespace {

void sleep_ms(int milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

/// Bounded, so that nothing stays behind for long even when a test fails.
[[noreturn]] void hang() {
  sleep_ms(600'000);
  _exit(0);
}

void misbehave(const std::string& fault) {
  if (fault == "crash") {
    std::cerr << "out of cheese\n";
    _exit(3);
  }
  if (fault == "killed") raise(SIGKILL);
  if (fault == "hang") hang();
  if (fault == "illegal") std::cout << "bestmove a1g9\n";
  if (fault == "null") std::cout << "bestmove 0000\n";
  if (fault == "bare") std::cout << "bestmove\n";
  if (fault == "garbage") std::cout << "bestmove }\xFF\x1B[2J{\"\n";
  const std::string filler(1000, 'x');
  while (fault == "flood" && std::cout) std::cout << "info string " << filler << '\n';
  while (fault == "endless-line" && std::cout) std::cout << filler;
  while (fault == "stderr-flood" && std::cerr) std::cerr << filler;
}

class MockEngine {
 public:
  explicit MockEngine(std::map<std::string, std::string> settings)
      : settings_(std::move(settings)) {
    settings_.try_emplace("score", "0");
    settings_.try_emplace("delay", "0");
  }

  void run() {
    prepare();
    for (std::string line; std::getline(std::cin, line) && line != "quit"; std::cout.flush()) {
      const std::string command = line.substr(0, line.find(' '));
      if (command == "uci" || command == "ugi") greet(command);
      if (command == "isready") std::cout << "readyok\n";
      if (command == "setoption") set_option(split_words(line));
      if (command == "position") set_position(line);
      if (command == "go") go();
    }
  }

 private:
  void prepare() {
    const std::string& once = settings_["once"];
    if (settings_["start"] == "exit") misbehave("crash");
    if (!once.empty() && open(once.c_str(), O_CREAT | O_EXCL, 0600) < 0) misbehave("crash");
    if (!settings_["hold"].empty()) {
      flock(open(settings_["hold"].c_str(), O_CREAT | O_RDWR, 0600), LOCK_SH);
      if (fork() == 0 && close(STDOUT_FILENO) == 0) hang();
    }
  }

  void greet(const std::string& protocol) {
    if (settings_["start"] == "mute") return;
    std::cout << "id name Mock\r\noption name Move Overhead type spin default 1 min 0 max 9\n";
    if (settings_["rules"] != "no") {
      std::cout << "option name Rules type combo default leiden var leiden var common\n"
                << "option name OwnTrapsWeaken type check default false\n";
    }
    std::cout << (settings_["ok"].empty() ? protocol + "ok" : settings_["ok"]) << " \n";
  }

  void set_option(const std::vector<std::string_view>& words) {
    if (settings_["start"] == "refuse") std::cout << "info string error: not today\n";
    if (choice_.set(words.at(2), words.back())) rules_ = choice_.resolve();
  }

  /// Plays only the new moves if it can, so that a benchmark sees the runner and not the mock.
  void set_position(std::string_view line) {
    const std::size_t moves = std::min(line.find(" moves"), line.size());
    if (!line.starts_with(last_position_) || last_position_.size() <= moves) {
      constexpr std::string_view kFen = "position fen ";
      const bool has_fen = line.starts_with(kFen);
      position_ =
          parse_fen(has_fen ? line.substr(0, moves).substr(kFen.size()) : kStartFen).position;
      last_position_ = line.substr(0, moves);
    }
    for (const std::string_view word : split_words(line.substr(last_position_.size()))) {
      if (word != "moves") position_.play(parse_move(rules_, position_, word));
    }
    last_position_ = line;
  }

  void go() {
    if (++searches_ == 2 && !settings_["fault"].empty()) {
      misbehave(settings_["fault"]);
      return;
    }
    sleep_ms(std::stoi(settings_["delay"]));
    const std::string move = to_string(choose());
    std::cout << "info depth 3 score cp " << settings_["score"] << " pv " << move << "\nbestmove "
              << move << " ponder a1a2\n";
  }

  /// Depends on the position alone, so that a game can be played again.
  Move choose() {
    const bool aimless = settings_["style"] == "random";
    const Square den = den_of(~position_.side_to_move());
    const auto cost = [&](Move move) {
      const int steps =
          std::abs(file_of(move.to()) - file_of(den)) + std::abs(rank_of(move.to()) - rank_of(den));
      const Key noise = position_.after(move).key() * (2 * position_.quiet_plies() + 1);
      return std::pair(aimless ? 0 : steps, noise);
    };
    const MoveList moves = legal_moves(rules_, position_);
    return *std::ranges::min_element(moves, {}, cost);
  }

  std::map<std::string, std::string> settings_;
  RuleChoice choice_;
  Rules rules_;
  Position position_;
  std::string last_position_;
  int searches_ = 0;
};

}  // namespace
}  // namespace leaper

int main(int argc, char** argv) try {
  std::ios::sync_with_stdio(false);
  std::map<std::string, std::string> settings;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    settings[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  leaper::MockEngine(std::move(settings)).run();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
