#pragma once

#include <array>
#include <cstdint>

#include "engine/board/repetition.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/search/corrections.hpp"

namespace leaper {

/// A node is on the principal variation, or else only tested against a bound.
enum class Role : std::uint8_t { pv, test };

struct Window {
  Score alpha;
  Score beta;

  Window for_opponent() const { return {-beta, -alpha}; }
  Window just_above_alpha() const { return {alpha, alpha + 1}; }
};

/// A position on the line being searched.
struct Node {
  Evaluator::State evaluation;
  Position position;
  Runs runs;  ///< Kept only under the 7-3 rule.
  int ply = 0;
  Score static_score;
  Corrections::Traits traits{};
  Move previous;  ///< The move that led here; none after a pass.
  Move before_that;
  bool is_calm = false;         ///< No den threat or table result overrules the static score.
  bool is_improving = false;    ///< It stands better than two plies before.
  bool expects_cutoff = false;  ///< It is a cut node, if the moves above it are well ordered.
  int pv_length = 0;
  std::array<Move, kMaxPly> pv;
};

}  // namespace leaper
