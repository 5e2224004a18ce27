#pragma once

#include "tablebase/proof/confined_search.hpp"
#include "tablebase/proof/safety_search.hpp"

namespace leaper::proof {

/// Both ways to prove that a side does not lose, in turn. SafetySearch suits any number of pieces
/// when the tables are near, and ConfinedSearch a few pieces that can manoeuvre for ever.
class Defence {
 public:
  /// The root must be no leaf.
  Defence(Context& context, const Position& root, Color defender);

  bool is_safe() const { return strategy_ || region_; }

  /// Whether more nodes cannot help, though more memory might.
  bool has_given_up() const { return has_given_up_; }

  /// About what confinement would cost, if it succeeds.
  double likely_nodes() const { return confined_.likely_nodes(); }

  /// What it holds between searches.
  std::size_t bytes() const;

  /// Goes on for about `nodes` more nodes, in at most `bytes`.
  void search(std::uint64_t nodes, std::uint64_t bytes);

  /// Once it is safe, moves its half of a draw's proof into the certificate.
  void hand_over(Certificate& certificate);

 private:
  void grow_closed_set(std::uint64_t nodes, std::uint64_t bytes);

  Context& context_;
  Color defender_;
  std::optional<SafetySearch> closed_set_;  ///< Until it gives up.
  ConfinedSearch confined_;
  std::uint64_t nodes_saved_ = 0;  ///< Towards the next confined round.
  std::optional<Strategy> strategy_;
  std::optional<Region> region_;
  bool has_given_up_ = false;
};

}  // namespace leaper::proof
