#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/board/rules.hpp"
#include "engine/search/request.hpp"

namespace leaper::training {

/// Games are made, saved and counted in batches of this many.
inline constexpr int kGamesPerBatch = 50;

/// The tables for some rules, ready to probe, or none.
using OracleSource = std::function<std::shared_ptr<const EndgameOracle>(const Rules&)>;

struct GenerateSettings {
  std::string file;
  std::uint64_t games = 100'000;
  std::uint64_t nodes = 600;  ///< Each search finishes the iteration that reaches this many.
  std::uint64_t seed = 1;
  int random_move_percent = 4;
  int threads = 1;
  std::optional<SwitchValues> switches{};  ///< If none, both presets and now and then any rules.
  SearchOptions search{};
  OracleSource oracle_for{};
  std::stop_token stop{};  ///< A stop drops the unfinished batches, which the next run plays.
  /// If not 0, games end after this many plies, and start from the positions of quicker ones. That
  /// gives more unlike positions in the same time.
  std::size_t plies = 0;
  /// Games go on to the usual move limit, so that their results are those of real ones.
  bool plays_out = false;
};

/// Of the games that these settings have put in the file, in this run or before it.
struct GenerateProgress {
  std::uint64_t games = 0;
  std::uint64_t positions = 0;
  std::uint64_t draws = 0;
  std::uint64_t games_resumed = 0;
};

/// Adds to the file the games that it lacks. `on_progress` is called by one thread at a time.
GenerateProgress generate(const GenerateSettings& settings,
                          const std::function<void(const GenerateProgress&)>& on_progress = {});

}  // namespace leaper::training
