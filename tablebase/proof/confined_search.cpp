#include "tablebase/proof/confined_search.hpp"

#include <algorithm>
#include <cmath>

#include "tablebase/proof/confined_game.hpp"

namespace leaper::proof {
namespace {

constexpr std::size_t kGrowth = 3;

/// Solving a plane takes about as long as searching this many nodes.
constexpr std::uint64_t kNodesPerPlane = 10;

}  // namespace

ConfinedSearch::ConfinedSearch(Context& context, const Position& root, Color defender)
    : context_(context),
      root_(root),
      defender_(defender),
      attackers_(ConfinedGame::attackers_for(root, defender)) {}

/// The game has two sets of planes, and the region is a copy of one.
std::size_t ConfinedSearch::formations_within(std::uint64_t bytes) const {
  constexpr std::uint64_t kBytesBesidePlanes = 512;
  const std::uint64_t planes = ConfinedGame::planes_per_formation(attackers_);
  return std::min<std::uint64_t>({formations_wanted_, UINT32_MAX / 2 / planes,
                                  bytes / (3 * planes * sizeof(tb::Plane) + kBytesBesidePlanes)});
}

bool ConfinedSearch::can_go_on(std::uint64_t bytes) const {
  if (has_tried_all_ || std::popcount(attackers_) > Region::kMostAttackers) return false;
  const std::size_t fewest = std::max(formations_tried_ * 3 / 2,
                                      std::size_t{2} << std::popcount(root_.animals(defender_)));
  return formations_within(bytes) >= std::min(fewest, formations_wanted_);
}

std::uint64_t ConfinedSearch::nodes_needed() const {
  return kNodesPerPlane * ConfinedGame::planes_per_formation(attackers_) * formations_wanted_;
}

double ConfinedSearch::likely_nodes() const {
  constexpr double kSquaresOfAPiece = 28;
  const int pieces = std::popcount(root_.animals(defender_));
  return kNodesPerPlane * static_cast<double>(ConfinedGame::planes_per_formation(attackers_)) *
         std::pow(kSquaresOfAPiece, pieces);
}

std::optional<Region> ConfinedSearch::search(std::uint64_t bytes) {
  if (!ranking_) ranking_.emplace(context_, root_, defender_);
  formations_tried_ = formations_within(bytes);
  formations_wanted_ *= kGrowth;
  std::vector<Formation> formations = ranking_->best(formations_tried_);
  has_tried_all_ = formations.size() < formations_tried_;
  const std::uint64_t planes = ConfinedGame::planes_per_formation(attackers_) * formations.size();

  ConfinedGame game(context_.rules, root_, defender_, std::move(formations));
  const bool is_safe = game.solve(context_.request);
  context_.nodes += kNodesPerPlane * planes;
  return is_safe ? std::optional(game.region()) : std::nullopt;
}

}  // namespace leaper::proof
