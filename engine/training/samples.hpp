#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/eval/network/inputs.hpp"
#include "engine/training/scored_game.hpp"

namespace leaper::training {

/// A position as the side to move sees it, and what the network should make of it.
struct Sample {
  static constexpr float kCertainWin = 65'535;

  std::array<network::Input, kPieceCount> pieces;
  std::uint8_t piece_count;
  std::uint8_t rule_inputs;
  std::uint16_t target;  ///< The expected score, out of kCertainWin.

  float expected_score() const { return static_cast<float>(target) / kCertainWin; }
};

/// The expected score, from 0 to 1, that a search's score stands for.
float expected_score_of(Score score);

/// Adds the game's positions, but for those with a piece in a trap, which the search plays out.
/// Those with a capture to make stay in: pruning takes the network's word for them too.
///
/// A target is the TD(lambda) return: the position's own score blended with the later ones and the
/// result, each ply counting `lambda` times as much as the one before. That sees farther than the
/// score, with less noise than the result.
void append_samples(const ScoredGame& game, const Rules& rules, float lambda,
                    std::vector<Sample>& samples);

}  // namespace leaper::training
