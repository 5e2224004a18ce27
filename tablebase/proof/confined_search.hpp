#pragma once

#include "tablebase/proof/formations.hpp"

namespace leaper::proof {

/// Proves that one side, the defender, does not lose, by solving a smaller game backwards.
///
/// The defender keeps to its likeliest formations, and every placement of the attacker's pieces is
/// worked out at once. That only takes moves from the defender, so whatever holds in the smaller
/// game holds in the real one. If the root falls, the next round allows more formations.
class ConfinedSearch {
 public:
  /// The root must be no leaf.
  ConfinedSearch(Context& context, const Position& root, Color defender);

  /// Whether there is a next round that fits in so many bytes.
  bool can_go_on(std::uint64_t bytes) const;

  /// About what the next round costs, in the nodes that a search would make in that time.
  std::uint64_t nodes_needed() const;

  /// The same for all the rounds that a success usually takes.
  double likely_nodes() const;

  /// Plays one round, and returns the safe positions if the root holds.
  std::optional<Region> search(std::uint64_t bytes);

 private:
  std::size_t formations_within(std::uint64_t bytes) const;

  Context& context_;
  Position root_;
  Color defender_;
  AnimalSet attackers_;
  std::optional<FormationRanking> ranking_;
  std::size_t formations_wanted_ = 64;
  std::size_t formations_tried_ = 0;
  bool has_tried_all_ = false;
};

}  // namespace leaper::proof
