#include "protocol/match/engines/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "engine/board/rule_choice.hpp"
#include "engine/record/text_file.hpp"
#include "engine/support/text.hpp"

namespace leaper::match {
namespace {

constexpr int kRestartAttempts = 3;
constexpr std::chrono::milliseconds kRestartPause{200};
constexpr std::chrono::seconds kTimeToQuit{1};

std::int64_t in_milliseconds(Duration time) {
  return std::chrono::floor<std::chrono::milliseconds>(time).count();
}

/// A match played with a refused token or option would not be the one that was asked for.
void throw_if_refusal(std::string_view line) {
  constexpr std::string_view kRefusal = "info string error:";
  if (line.starts_with(kRefusal)) {
    throw std::runtime_error("it said: " + single_line(line.substr(kRefusal.size(), 300)));
  }
}

}  // namespace

Player::Player(EngineSpec spec, const Rules& rules, const Control& control, ExchangeLog log)
    : spec_(std::move(spec)), rules_(rules), control_(control), log_(std::move(log)) {}

EngineIdentity Player::start() {
  const auto failure = [&](std::string_view subject, const std::exception& cause) {
    kill();
    return StartFailure(fmt::format("cannot start the engine {}: {}{}",
                                    spec_.name.empty() ? spec_.origin() : spec_.name, subject,
                                    cause.what()));
  };
  try {
    channel_.emplace(spec_, control_, log_);
    EngineIdentity identity = shake_hands();
    ask(option_commands(identity) + "isready\n", "readyok", throw_if_refusal);
    return identity;
  } catch (const EngineFault& fault) {
    throw failure("it ", fault);
  } catch (const std::runtime_error& error) {
    throw failure("", error);
  }
}

void Player::new_game() {
  const std::string_view commands =
      speaks_ugi() ? "uginewgame\nisready\n" : "ucinewgame\nisready\n";
  if (channel_) {
    try {
      ask(commands, "readyok");
      return;
    } catch (const EngineFault&) {
      kill();  // It failed between games, or a server closed an idle connection: no game is lost.
    }
  }
  restart();
  ask(commands, "readyok");
}

TimedAnswer Player::think(std::string_view position, Color side, const GameClocks& clocks) {
  const std::optional<PlayerClock>& clock = clocks[index_of(side)];
  const std::optional<Duration> allowed = clock ? clock->remaining() : spec_.limits.move_time;
  const Duration patience = allowed ? *allowed + spec_.margin() : spec_.timeout;

  const std::string commands = fmt::format("{}\n{}\n", position, go_command(side, clocks));
  // The write may hand the processor to the engine, so the clock must start before it.
  const Clock::time_point start = Clock::now();
  channel_->send(commands, start + patience);
  TimedAnswer answer;
  while (!answer.move) {
    const auto line = channel_->read_line(start + patience);
    if (!line) {
      throw EngineFault(allowed ? Termination::time : Termination::stall,
                        fmt::format("{}: no move in {:.3f} s", allowed ? "lost on time" : "stalled",
                                    in_seconds(patience)));
    }
    answer.read(*line);
  }
  answer.time = Clock::now() - start;
  return answer;
}

void Player::quit() {
  if (!channel_) return;
  try {
    const Clock::time_point deadline = Clock::now() + kTimeToQuit;
    channel_->send("quit\n", deadline);
    while (channel_->read_line(deadline)) {
    }
    kill();
  } catch (const std::exception&) {
    kill();  // Its output has ended, as it should, or the match cannot wait.
  }
}

void Player::restart() {
  for (int attempt = 1;; ++attempt) {
    try {
      start();
      return;
    } catch (const StartFailure&) {
      if (attempt == kRestartAttempts) throw;
      std::this_thread::sleep_for(kRestartPause);
    }
  }
}

EngineIdentity Player::shake_hands() {
  const std::string greeting = speaks_ugi() ? "ugi" : "uci";
  EngineIdentity identity;
  ask(greeting + '\n', spec_.handshake.empty() ? greeting + "ok" : spec_.handshake,
      [&](std::string_view line) {
        throw_if_refusal(line);
        identity.read(line);
      });
  return identity;
}

std::string Player::option_commands(const EngineIdentity& identity) const {
  std::string commands;
  const auto tell = [&](std::string_view name, std::string_view value) {
    commands += identity.command_to_set(name, value);
  };
  if (identity.offers_jungle) tell("UCI_Variant", "jungle");
  // Every rule is spelled out, since a server may have been started with other defaults.
  tell("Rules", settings_of(rules_).front().value);
  for (const SwitchInfo& info : kSwitches) tell(info.name, rules_.has(info.id) ? "true" : "false");
  tell("MoveLimit", std::to_string(rules_.move_limit()));
  for (const Setting& option : spec_.options) tell(option.name, option.value);
  return commands;
}

std::string Player::go_command(Color side, const GameClocks& clocks) const {
  const ThinkingLimits& limits = spec_.limits;
  std::string command = "go";
  if (const std::optional<PlayerClock>& own = clocks[index_of(side)]) {
    // Many engines insist on both clocks, so an opponent without one is shown with the mover's.
    const PlayerClock white = clocks[0].value_or(*own);
    const PlayerClock black = clocks[1].value_or(*own);
    command += fmt::format(" {0}time {2} {1}time {3} {0}inc {4} {1}inc {5}",
                           speaks_ugi() ? "p1" : "w", speaks_ugi() ? "p2" : "b",
                           std::max<std::int64_t>(1, in_milliseconds(white.remaining())),
                           std::max<std::int64_t>(1, in_milliseconds(black.remaining())),
                           in_milliseconds(white.increment()), in_milliseconds(black.increment()));
    if (own->moves_to_go() > 0) command += fmt::format(" movestogo {}", own->moves_to_go());
  }
  if (limits.move_time) command += fmt::format(" movetime {}", in_milliseconds(*limits.move_time));
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  if (limits.depth) command += fmt::format(" depth {}", *limits.depth);
  return command;
}

void Player::ask(std::string_view lines, std::string_view last_word,
                 const std::function<void(std::string_view)>& see) {
  const Clock::time_point deadline = Clock::now() + spec_.startup;
  channel_->send(lines, deadline);
  std::string latest;
  while (const auto line = channel_->read_line(deadline)) {
    if (*line == last_word) return;
    if (see) see(*line);
    latest = *line;
  }
  throw EngineFault(
      Termination::stall,
      fmt::format("did not say {} within {} s{}", last_word, in_seconds(spec_.startup),
                  latest.empty() ? "" : "; its last line was " + quote(latest)));
}

}  // namespace leaper::match
