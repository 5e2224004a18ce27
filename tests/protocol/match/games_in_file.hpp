#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/record/pgn_reader.hpp"
#include "engine/record/text_file.hpp"

namespace leaper::testing {

/// A match's games, by number.
inline std::vector<GameRecord> games_in_file(const std::filesystem::path& path) {
  std::vector<GameRecord> games;
  for (PgnReader reader(read_bytes(path)); auto game = reader.next();) games.push_back(*game);
  std::ranges::sort(games, {}, [](const GameRecord& game) {
    return std::stoi(std::string(game.tag("Round").value()));
  });
  return games;
}

}  // namespace leaper::testing
