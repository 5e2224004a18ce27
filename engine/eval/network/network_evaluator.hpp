#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "engine/board/position.hpp"
#include "engine/eval/network/kernels.hpp"
#include "engine/eval/network/network.hpp"
#include "engine/eval/score.hpp"

namespace leaper::network {

/// A network, applied under one set of rules.
class NetworkEvaluator {
 public:
  /// The hidden layer before clipping: White's two views, then Black's.
  struct Sums {
    Sums() {}  // NOLINT(modernize-use-equals-default): a search has many, and must not clear them.

    alignas(kVectorAlignment) std::array<std::int16_t, kViewCount * kMaxWidth> values;
  };

  NetworkEvaluator(const Rules& rules, std::shared_ptr<const Network> network,
                   Kernel kernel = best_kernel());

  /// Each of these fills in the sums of a position, and returns its value for the side to move.
  Score start(const Position& position, Sums& sums) const;

  Score after_move(const Position& position, const Sums& before, Move move, const Position& next,
                   Sums& sums) const {
    const auto& mover = views_[index_of(move.piece())];
    Change change{&mover[index_of(move.to())], &mover[index_of(move.from())], nullptr};
    if (position.is_capture(move)) {
      const Color them = ~position.side_to_move();
      const Piece victim = make_piece(them, position.animal_on(them, move.to()));
      change.captured = &views_[index_of(victim)][index_of(move.to())];
    }
    return apply(change, before, next, sums);
  }

  Score after_pass(const Sums& before, const Position& next, Sums& sums) const {
    const Views any{};
    return apply({&any, &any, nullptr}, before, next, sums);
  }

 private:
  struct Stage {
    std::array<Layers, 2> layers;  ///< By the side to move.
    std::int64_t bias;
  };

  Score apply(const Change& change, const Sums& before, const Position& next, Sums& sums) const {
    const Stage& stage = stages_[next.piece_count()];
    const std::int64_t output = kernel_(stage.layers[index_of(next.side_to_move())], change,
                                        before.values.data(), sums.values.data());
    const auto value = static_cast<int>((output + stage.bias) * Score::kUnitsPerLogit / kLogitOne);
    return Score(std::clamp(value, -Score::kLargestEstimate, Score::kLargestEstimate));
  }

  std::shared_ptr<const Network> network_;
  Kernel kernel_;
  std::array<Stage, kPieceCount + 1> stages_{};  ///< By the number of pieces.
  std::array<std::array<Views, 64>, kPieceCount> views_{};
  Sums empty_board_;
};

}  // namespace leaper::network
