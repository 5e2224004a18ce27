#pragma once

#include <array>
#include <functional>

#include "engine/record/game_record.hpp"
#include "engine/search/report.hpp"

namespace leaper::match {

struct Lapses {
  int inaccuracies = 0;
  int mistakes = 0;
  int blunders = 0;
};

using Searcher = std::function<SearchResult(const Game&)>;

/// Adds to each move of the main line the score after it, for White, and the best move. A lapse
/// also gets a glyph and the better line. The record's own comments and variations stay. Returns
/// White's lapses and Black's.
std::array<Lapses, 2> annotate(GameRecord& record, const Searcher& search);

}  // namespace leaper::match
