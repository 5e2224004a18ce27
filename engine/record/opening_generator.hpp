#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <unordered_set>

#include "engine/record/opening.hpp"

namespace leaper {

inline constexpr int kDefaultOpeningPlies = 12;
inline constexpr int kMaxGeneratedPlies = 40;

/// Makes openings by random, mostly forward moves from the start. Each ends in a new position, with
/// all the pieces, nothing to capture and no den in danger.
///
/// No search or evaluation takes part, so a seed gives the same openings in every release and on
/// every machine. Resumed matches rely on that.
class OpeningGenerator {
 public:
  OpeningGenerator(const Rules& rules, std::uint64_t seed, int plies = kDefaultOpeningPlies);

  /// Repeats an earlier position only if there are too few plies to find a new one. Throws
  /// std::invalid_argument if the rules end every game before that many plies.
  Opening next();

 private:
  std::optional<Game> random_walk();
  Move random_quiet_move(const Position& position);

  Rules rules_;
  int plies_;
  std::mt19937_64 random_;
  std::unordered_set<std::string> seen_;
};

}  // namespace leaper
