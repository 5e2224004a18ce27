#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/search/heading.hpp"

namespace leaper {

/// A running score, which grows less the nearer it is to the limit, so that old lessons fade.
class Lesson {
 public:
  static constexpr int kLimit = 16'000;

  int value() const { return value_; }
  void add(int change) {
    value_ = static_cast<std::int16_t>(value_ + change - value_ * std::abs(change) / kLimit);
  }

 private:
  std::int16_t value_ = 0;
};

/// How well each quiet move has done in one thread's searches: anywhere, and as a reply.
class History {
 public:
  using ByDirection = std::array<Lesson, kDirectionCount>;
  using ByHeading = std::array<Lesson, kMaxMoves>;

  const ByDirection& anywhere(Piece piece, Square from) const {
    return anywhere_[index_of(piece)][index_of(from)];
  }
  const ByHeading& as_reply(Move previous) const { return as_reply_[slot(previous)]; }

  int score(Move previous, Move move) const {
    return anywhere(move.piece(), move.from())[direction_of(move)].value() +
           as_reply(previous)[heading_of(move)].value();
  }

  void add(Move previous, Move move, int change, int reply_change) {
    anywhere_[index_of(move.piece())][index_of(move.from())][direction_of(move)].add(change);
    as_reply_[slot(previous)][heading_of(move)].add(reply_change);
  }

 private:
  static int slot(Move move) { return index_of(move.piece()) * 64 + index_of(move.to()); }

  alignas(64) std::array<ByHeading, kPieceCount * 64> as_reply_{};
  std::array<std::array<ByDirection, 64>, kPieceCount> anywhere_{};
};

}  // namespace leaper
