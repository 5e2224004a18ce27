#include "engine/search/handicap.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "engine/search/heading.hpp"
#include "engine/search/instinct.hpp"
#include "engine/support/random.hpp"

namespace leaper {
namespace {

struct Level {
  int nodes;  ///< No iteration starts after this many.
  int candidates;
  int blur;
};

/// Set by matches between neighbours, to make the steps even.
// clang-format off
constexpr std::array<Level, kFullSkill> kLevels = {{
    {1, kMaxMoves, 1100}, {1, kMaxMoves, 570}, {20, kMaxMoves, 365}, {100, 24, 270},
    {200, 16, 224}, {250, 14, 196}, {310, 12, 173}, {390, 10, 152},
    {510, 9, 130}, {670, 8, 111}, {850, 8, 96}, {1030, 7, 87},
    {1240, 6, 78}, {1500, 6, 70}, {1820, 5, 62}, {2200, 5, 55},
    {2700, 4, 48}, {3300, 4, 40}, {4300, 3, 29}, {6000, 3, 17},
}};
// clang-format on

constexpr int kLeastSkillWithTables = 15;
constexpr int kBeginnersCandidates = 8;

/// A point of instinct, in percent of the blur. An animal thus outweighs any error of judgement.
constexpr int kInstinctPercent = 40;

/// To a blurred eye no score is larger than this, so the lowest levels can walk into a deep mate.
constexpr int kLargestSeen = 1'500;

/// Every level sees an enemy that needs only a step into a trap and one into the den.
constexpr Score kPlainLoss = Score::loss_in(4);

constexpr std::size_t kVariedPlies = 6;
constexpr Handicap kVariedOpening{.candidates = 4, .blur = 15};

/// How far above level 0 the options ask to play.
int elo_above_lowest(const SearchOptions& options) {
  return options.limits_strength
             ? std::clamp(options.elo, kEloOfLevelZero, kHighestLimitedElo) - kEloOfLevelZero
             : std::clamp(options.skill_level, 0, kFullSkill) * kEloPerLevel;
}

bool is_weakened(const SearchRequest& request) {
  return request.limits.is_for_play() &&
         elo_above_lowest(request.options) < kFullSkill * kEloPerLevel;
}

/// A rating between two levels gets a blend of them.
Level level_of(const SearchOptions& options) {
  const int elo = elo_above_lowest(options);
  const Level& below = kLevels[elo / kEloPerLevel];
  const Level& above = kLevels[std::min(elo / kEloPerLevel + 1, kFullSkill - 1)];
  const auto blend = [&](int Level::* field) {
    return below.*field + (above.*field - below.*field) * (elo % kEloPerLevel) / kEloPerLevel;
  };
  return {blend(&Level::nodes), blend(&Level::candidates), blend(&Level::blur)};
}

Handicap weakened(const Game& game, Level level) {
  Handicap handicap{level.candidates, level.blur};
  for (const Move move : game.legal_moves()) {
    const int instinct = instinct_for(game.rules(), game.position(), move);
    handicap.leanings[heading_of(move)] = instinct * level.blur * kInstinctPercent / 100;
    // The search may rank a free capture too low to be a candidate, but a beginner sees it.
    if (instinct > 1 && level.candidates >= kBeginnersCandidates) handicap.candidates = kMaxMoves;
  }
  return handicap;
}

/// Only on the clock, since a search to a depth or a node count must repeat exactly.
bool varies_opening(const Game& game, const SearchRequest& request) {
  static const Key start = parse_fen(kStartFen).position.key();
  return request.options.varies_openings && request.options.multi_pv == 1 &&
         request.limits.is_timed() && !request.limits.mate && game.moves().size() < kVariedPlies &&
         game.positions().front().key() == start;
}

}  // namespace

std::size_t Handicap::choose(std::span<const RootLine> lines, std::uint64_t seed) const {
  const Score best = lines.front().score;
  // Beyond that all moves would look alike, and a won game would never be finished.
  if (std::abs(best.value()) >= kLargestSeen) return 0;

  Random random(seed);
  std::size_t chosen = 0;
  int highest = std::numeric_limits<int>::min();
  for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), candidates); ++i) {
    if (lines[i].score <= kPlainLoss) break;
    const int seen = std::clamp(lines[i].score.value(), -kLargestSeen, kLargestSeen) +
                     leanings[heading_of(lines[i].moves.front())];
    if (const int blurred = seen + random.between(-blur, blur); blurred > highest) {
      highest = blurred;
      chosen = i;
    }
  }
  return chosen;
}

std::optional<Handicap> handicap_for(const Game& game, const SearchRequest& request) {
  if (is_weakened(request)) return weakened(game, level_of(request.options));
  if (varies_opening(game, request)) return kVariedOpening;
  return std::nullopt;
}

SearchRequest within_skill(SearchRequest request) {
  if (!is_weakened(request)) return request;
  const std::uint64_t nodes = level_of(request.options).nodes;
  request.limits.soft_nodes = std::min(nodes, request.limits.soft_nodes.value_or(nodes));
  request.options.threads = 1;
  if (elo_above_lowest(request.options) < kLeastSkillWithTables * kEloPerLevel) {
    request.oracle = nullptr;
  }
  return request;
}

}  // namespace leaper
