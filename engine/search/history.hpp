#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/board/types.hpp"
#include "engine/search/tuning.hpp"

namespace leaper {

/// How well each quiet move has done in one thread's searches: anywhere, and as a reply.
class History {
 public:
  int score(Move previous, Move move) const {
    return anywhere_[slot(move)] + as_reply_[slot(previous)][slot(move)];
  }

  void reward(Move previous, Move move, int depth) { add(previous, move, bonus(depth)); }
  void punish(Move previous, Move move, int depth) { add(previous, move, -bonus(depth)); }

 private:
  static constexpr int kSlots = kPieceCount * 64;

  static int slot(Move move) { return index_of(move.piece()) * 64 + index_of(move.to()); }

  static int bonus(int depth) {
    return std::min(depth * tuning::kHistoryBonusPerDepth, tuning::kHistoryBonusLimit);
  }

  /// The nearer a value is to the limit the less it grows, so old lessons fade.
  static void nudge(std::int16_t& value, int change) {
    value = static_cast<std::int16_t>(value + change -
                                      value * std::abs(change) / tuning::kHistoryLimit);
  }

  void add(Move previous, Move move, int change) {
    nudge(anywhere_[slot(move)], change);
    nudge(as_reply_[slot(previous)][slot(move)], change);
  }

  std::array<std::int16_t, kSlots> anywhere_{};
  std::array<std::array<std::int16_t, kSlots>, kSlots> as_reply_{};
};

}  // namespace leaper
