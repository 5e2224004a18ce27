#pragma once

// Unbalanced opening books. From a level start a game is nearly always drawn, whoever is better.

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"
#include "engine/search/request.hpp"

namespace leaper::training {

struct BookSettings {
  std::size_t positions = 1'000;
  std::uint64_t nodes = 10'000;  ///< For the search that judges a position.
  int least_lead = 80;           ///< For either side, in centipawns.
  int most_lead = 130;
  int fewest_pieces = 2;
  int most_pieces = kPieceCount;  ///< With fewer than all, the games start with fewer.
  int games = 0;                  ///< If any, quick games from the position must not all end alike.
  std::uint64_t seed = 1;
  int threads = 1;
  std::vector<Rules> rules{Rules(Preset::leiden), Rules(Preset::common)};  ///< It must suit each.
  SearchOptions search{};
  std::stop_token stop{};  ///< After a stop the book is shorter.
};

/// Different, quiet positions from careless games. The threads do not change which. Throws
/// std::runtime_error if hardly any position fits the settings.
std::vector<Position> make_book(const BookSettings& settings,
                                const std::function<void(std::size_t found)>& on_progress = {});

}  // namespace leaper::training
