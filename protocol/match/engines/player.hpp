#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/board/rules.hpp"
#include "protocol/match/engines/channel.hpp"
#include "protocol/match/engines/engine_output.hpp"

namespace leaper::match {

/// White's and Black's. A player whose limits have no time control has no clock.
using GameClocks = std::array<std::optional<PlayerClock>, 2>;

/// An engine could not be started or set up, which no game can make up for.
class StartFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct TimedAnswer : SearchAnswer {
  Duration time{};
};

/// One running copy of an engine, spoken to in UCI or UGI. Any call may throw Interrupted.
class Player {
 public:
  Player(EngineSpec spec, const Rules& rules, const Control& control, ExchangeLog log = {});

  const EngineSpec& spec() const { return spec_; }
  void rename(std::string name) { spec_.name = std::move(name); }

  /// Starts the engine, and tells it the rules and its options. Throws StartFailure.
  EngineIdentity start();

  /// Starts the engine first if need be. Throws StartFailure or EngineFault.
  void new_game();

  /// Asks for a move in `position`, a whole command. Throws EngineFault unless one comes in time.
  TimedAnswer think(std::string_view position, Color side, const GameClocks& clocks);

  /// Gives the engine a moment to leave by itself. Throws nothing.
  void quit();
  void kill() { channel_.reset(); }

 private:
  bool speaks_ugi() const { return spec_.protocol == Protocol::ugi; }
  void restart();
  EngineIdentity shake_hands();
  std::string option_commands(const EngineIdentity& identity) const;
  std::string go_command(Color side, const GameClocks& clocks) const;

  /// Sends `lines`, and shows `see` each line of the answer up to the one that is `last_word`.
  void ask(std::string_view lines, std::string_view last_word,
           const std::function<void(std::string_view)>& see = {});

  EngineSpec spec_;
  Rules rules_;
  const Control& control_;
  ExchangeLog log_;
  std::optional<Channel> channel_;
};

}  // namespace leaper::match
