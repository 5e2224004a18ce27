#pragma once

#include <memory>
#include <optional>

#include "engine/eval/evaluation.hpp"
#include "engine/eval/handcrafted/handcrafted.hpp"
#include "engine/eval/network/network_evaluator.hpp"
#include "engine/eval/policy/predictor.hpp"

namespace leaper {

/// The static value of positions, and the likelihood of their moves, under one set of rules.
///
/// The search keeps a State beside each position, and makes each from its parent's.
class Evaluator {
 public:
  struct State {
    network::NetworkEvaluator::Sums sums;
    HandcraftedEvaluator::State terms;
    Score score;  ///< For the side to move, and never decisive.
  };

  explicit Evaluator(const Rules& rules, const Evaluation& evaluation = {});

  void start(const Position& position, State& state) const;

  void after_move(const Position& position, const State& before, Move move, const Position& next,
                  State& state) const {
    if (network_) [[likely]] {
      state.score = network_->after_move(position, before.sums, move, next, state.sums);
    } else {
      state.terms = handcrafted_->updated(before.terms, move, next);
      state.score = handcrafted_->evaluate(next, state.terms);
    }
  }

  void after_pass(const State& before, const Position& next, State& state) const {
    state.terms = before.terms;
    state.score = network_ ? network_->after_pass(before.sums, next, state.sums)
                           : handcrafted_->evaluate(next, state.terms);
  }

  Score evaluate(const Position& position) const;

  const policy::Predictor& predictor() const { return predictor_; }

 private:
  policy::Predictor predictor_;

  // Exactly one of the two.
  std::optional<network::NetworkEvaluator> network_;
  std::unique_ptr<const HandcraftedEvaluator> handcrafted_;
};

}  // namespace leaper
