#pragma once

// What a search tells its caller.

#include <chrono>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/board/types.hpp"
#include "engine/eval/score.hpp"
#include "engine/eval/win_chances.hpp"

namespace leaper {

/// How a score relates to the true value.
enum class Bound : std::uint8_t { none = 0, upper = 1, lower = 2, exact = upper | lower };

/// One line of play, and the search's totals when it was found.
struct SearchInfo {
  int depth = 0;
  int selective_depth = 0;
  int multi_pv = 1;   ///< The line's place, from 1.
  Score score{};      ///< In centipawns, unless it is decisive.
  Score raw_score{};  ///< In the search's own units, which training learns from.
  WinChances chances{};
  Bound bound = Bound::exact;
  std::uint64_t nodes = 0;
  std::uint64_t nodes_per_second = 0;
  std::uint64_t tablebase_hits = 0;
  int hash_permille = 0;
  std::chrono::milliseconds time{0};
  std::vector<Move> pv{};  ///< Empty only in a finished game.
};

/// Called on the thread that called Engine::search().
using InfoCallback = std::function<void(const SearchInfo&)>;

struct SearchResult {
  Move best{};    ///< No move only if there is no legal one.
  Move ponder{};  ///< The expected reply, if one is known.
  SearchInfo info{};
};

}  // namespace leaper
