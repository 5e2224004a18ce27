#include "tablebase/proof/defence.hpp"

#include <algorithm>

namespace leaper::proof {
namespace {

constexpr std::uint64_t kNodesBetweenChecks = 20'000;

/// A closed set that is not found soon seldom is, so it then leaves the nodes to confinement.
constexpr std::uint64_t kNodesForClosedSet = 200'000;

}  // namespace

Defence::Defence(Context& context, const Position& root, Color defender)
    : context_(context),
      defender_(defender),
      closed_set_(std::in_place, context, root, defender),
      confined_(context, root, defender) {}

std::size_t Defence::bytes() const {
  return (closed_set_ ? closed_set_->bytes() : 0) +
         (strategy_ ? strategy_->size() * sizeof(Step) : 0) + (region_ ? region_->bytes() : 0);
}

void Defence::hand_over(Certificate& certificate) {
  if (strategy_) certificate.strategies[index_of(defender_)] = std::move(*strategy_);
  certificate.regions[index_of(defender_)] = std::move(region_);
}

void Defence::search(std::uint64_t nodes, std::uint64_t bytes) {
  if (is_safe()) return;
  const bool can_confine = confined_.can_go_on(bytes);
  grow_closed_set(can_confine ? std::min(nodes, kNodesForClosedSet + nodes / 64) : nodes,
                  can_confine ? bytes / 8 : bytes);
  bytes -= std::min<std::uint64_t>(bytes, this->bytes());
  nodes_saved_ += nodes;
  while (!is_safe() && confined_.can_go_on(bytes) && confined_.nodes_needed() <= nodes_saved_ &&
         !context_.has_reached_limit(0)) {
    nodes_saved_ -= confined_.nodes_needed();
    region_ = confined_.search(bytes);
  }
  if (is_safe()) closed_set_.reset();
  has_given_up_ = !is_safe() && !closed_set_ && !confined_.can_go_on(bytes);
}

void Defence::grow_closed_set(std::uint64_t nodes, std::uint64_t bytes) {
  const std::uint64_t last = context_.nodes + nodes;
  while (closed_set_ && context_.nodes < last && !context_.has_reached_limit(0)) {
    const auto result = closed_set_->search(std::min(kNodesBetweenChecks, context_.nodes_left()));
    if (result == SafetySearch::Result::safe) strategy_ = closed_set_->strategy();
    if (result != SafetySearch::Result::open || closed_set_->bytes() > bytes) closed_set_.reset();
  }
}

}  // namespace leaper::proof
