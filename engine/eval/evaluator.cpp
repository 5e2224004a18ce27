#include "engine/eval/evaluator.hpp"

namespace leaper {

const std::shared_ptr<const network::Network>& Evaluation::chosen_network() const {
  return network ? network : network::built_in();
}

const std::shared_ptr<const policy::Policy>& Evaluation::chosen_policy() const {
  return policy ? policy : policy::built_in();
}

Evaluator::Evaluator(const Rules& rules, const Evaluation& evaluation)
    : predictor_(rules, evaluation.chosen_policy()) {
  if (evaluation.uses_network) {
    network_.emplace(rules, evaluation.chosen_network());
  } else {
    handcrafted_ = std::make_unique<HandcraftedEvaluator>(rules);
  }
}

void Evaluator::start(const Position& position, State& state) const {
  if (network_) {
    state.score = network_->start(position, state.sums);
  } else {
    state.terms = handcrafted_->state_of(position);
    state.score = handcrafted_->evaluate(position, state.terms);
  }
}

Score Evaluator::evaluate(const Position& position) const {
  State state;
  start(position, state);
  return state.score;
}

}  // namespace leaper
