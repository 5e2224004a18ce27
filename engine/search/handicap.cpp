#include "engine/search/handicap.hpp"

#include <algorithm>
#include <array>

#include "engine/support/random.hpp"

namespace leaper {
namespace {

struct Level {
  int depth;
  int candidates;
  int blur;
};

// clang-format off
constexpr std::array<Level, kFullSkill> kLevels = {{
    {1, kMaxMoves, 900}, {1, kMaxMoves, 620}, {1, kMaxMoves, 450}, {1, kMaxMoves, 330},
    {2, kMaxMoves, 280}, {2, 12, 220}, {3, 12, 190}, {3, 8, 150}, {4, 8, 130}, {4, 6, 105},
    {5, 6, 90}, {6, 5, 80}, {7, 4, 70}, {8, 4, 60}, {9, 4, 50}, {10, 3, 42}, {11, 3, 34},
    {12, 3, 26}, {14, 2, 20}, {16, 2, 12},
}};
// clang-format on

constexpr int kLeastSkillWithTables = 15;

/// To a blurred eye no score is larger than this, so the lowest levels can walk into a mate.
constexpr int kLargestSeen = 1'500;

constexpr std::size_t kVariedPlies = 6;
constexpr Handicap kVariedOpening{.candidates = 4, .blur = 15};

bool is_timed(const SearchLimits& limits) { return limits.clock || limits.move_time; }

/// A search with no limit is analysis, and one for a mate is a question of fact.
bool is_weakened(const SearchRequest& request) {
  const SearchLimits& limits = request.limits;
  return request.options.skill_level < kFullSkill && !limits.mate &&
         (is_timed(limits) || limits.depth || limits.nodes);
}

const Level& level_of(const SearchRequest& request) {
  return kLevels[std::max(request.options.skill_level, 0)];
}

/// Only on the clock, since a search to a depth or a node count must repeat exactly.
bool varies_opening(const Game& game, const SearchRequest& request) {
  static const Key start = parse_fen(kStartFen).position.key();
  return request.options.varies_openings && request.options.multi_pv == 1 &&
         is_timed(request.limits) && !request.limits.mate && game.moves().size() < kVariedPlies &&
         game.positions().front().key() == start;
}

}  // namespace

std::size_t Handicap::choose(std::span<const RootLine> lines, std::uint64_t seed) const {
  const Score best = lines.front().score;
  // Beyond that all moves would look alike, and a won game would never be finished.
  if (std::abs(best.value()) >= kLargestSeen) return 0;

  Random random(seed);
  std::size_t chosen = 0;
  int highest = -Score::kMate;
  for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), candidates); ++i) {
    const int seen = std::clamp(lines[i].score.value(), -kLargestSeen, kLargestSeen);
    if (const int blurred = seen + random.between(-blur, blur); blurred > highest) {
      highest = blurred;
      chosen = i;
    }
  }
  return chosen;
}

std::optional<Handicap> handicap_for(const Game& game, const SearchRequest& request) {
  if (is_weakened(request)) return Handicap{level_of(request).candidates, level_of(request).blur};
  if (varies_opening(game, request)) return kVariedOpening;
  return std::nullopt;
}

SearchRequest within_skill(SearchRequest request) {
  if (!is_weakened(request)) return request;
  const int depth = level_of(request).depth;
  request.limits.depth = std::min(depth, request.limits.depth.value_or(depth));
  if (request.options.skill_level < kLeastSkillWithTables) request.oracle = nullptr;
  return request;
}

}  // namespace leaper
