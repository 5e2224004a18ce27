#pragma once

// Results for programs, and for resuming a match that keeps no PGN.

#include <string>
#include <string_view>
#include <vector>

#include "protocol/match/results/tally.hpp"

namespace leaper::match {

/// `identity` names the settings that a resumed match must share.
std::string to_json(const Tally& tally, std::string_view identity);

struct SavedResults {
  std::string identity;
  std::vector<GameSummary> games;
};

/// Throws std::invalid_argument.
SavedResults parse_json_results(std::string_view bytes);

}  // namespace leaper::match
