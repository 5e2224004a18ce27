#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/board/den_threats.hpp"
#include "engine/board/movegen.hpp"
#include "engine/search/history.hpp"

namespace leaper {

/// Moves with priorities, taken out highest first. Most nodes need only one or two, so each is
/// found when asked for rather than by sorting.
class MoveQueue {
 public:
  static constexpr int kPriorityLimit = 1024;

  MoveQueue() { ranks_.fill(kTaken); }

  /// The priority must lie strictly between -kPriorityLimit and kPriorityLimit.
  void push(Move move, int priority) {
    ranks_[size_] = static_cast<std::int16_t>(priority * kMaxMoves + size_);
    moves_[size_++] = move;
  }

  /// No move when empty.
  Move pop() {
    if (taken_ == size_) return {};
    ++taken_;
    // Always the whole array: that compiles to a few vector instructions and no branch.
    std::int16_t highest = kTaken;
    for (const std::int16_t rank : ranks_) highest = std::max(highest, rank);
    const int index = highest & (kMaxMoves - 1);
    ranks_[index] = kTaken;
    return moves_[index];
  }

  /// Adds the captures on `targets`, biggest victim first.
  void push_captures(const Rules& rules, const Position& position, Bitboard targets) {
    for_each_capture(rules, position, [&](Move move) {
      if (!contains(targets, move.to())) return;
      const Animal victim = position.animal_on(~position.side_to_move(), move.to());
      push(move, index_of(victim) * kAnimalCount + index_of(animal_of(move.piece())));
    });
  }

  /// Adds the steps into empty traps.
  void push_trap_entries(const Position& position, Bitboard traps) {
    const Color us = position.side_to_move();
    for (const Square trap : squares_in(traps)) {
      const Square from = lowest_square(adjacent_to(trap) & position.occupied(us));
      push(Move(make_piece(us, position.animal_on(us, from)), from, trap), kAnimalCount * 8);
    }
  }

 private:
  static constexpr std::int16_t kTaken = -kPriorityLimit * kMaxMoves;

  std::array<std::int16_t, kMaxMoves> ranks_;  ///< The priority, then the index in the low bits.
  std::array<Move, kMaxMoves> moves_;
  int size_ = 0;
  int taken_ = 0;
};

/// Gives a node's moves one at a time, likeliest first, and generates none before it is needed.
class MovePicker {
 public:
  struct Hints {
    Move hash_move;
    Move killer;    ///< A quiet move that refuted a sibling.
    Move previous;  ///< The move that led here.
  };

  MovePicker(const Rules& rules, const Position& position, const History& history, Hints hints)
      : rules_(rules), position_(position), history_(history), hints_(hints) {}

  /// Gives only the captures of intruders. Call it before next().
  void keep_to_evasions() {
    queue_.push_captures(rules_, position_, intruders(position_, ~position_.side_to_move()));
    hints_ = {};
    stage_ = Stage::remaining;
  }

  /// No move when there are no more.
  Move next() {
    switch (stage_) {
      case Stage::hash_move:
        stage_ = Stage::find_captures;
        if (is_playable(hints_.hash_move)) return hints_.hash_move;
        [[fallthrough]];
      case Stage::find_captures:
        queue_.push_captures(rules_, position_, kWholeBoard);
        stage_ = Stage::captures;
        [[fallthrough]];
      case Stage::captures:
        if (const Move move = pop_except(hints_.hash_move, Move())) return move;
        stage_ = Stage::find_quiets;
        if (is_fresh_killer()) return hints_.killer;
        [[fallthrough]];
      case Stage::find_quiets:
        for_each_quiet_move(rules_, position_, [&](Move move) {
          queue_.push(move, history_.score(hints_.previous, move) >> kHistoryShift);
        });
        stage_ = Stage::remaining;
        [[fallthrough]];
      case Stage::remaining:
        break;
    }
    return pop_except(hints_.hash_move, hints_.killer);
  }

  /// Whether all the moves still to come are quiet.
  bool is_past_captures() const { return stage_ > Stage::captures; }

 private:
  enum class Stage : std::uint8_t { hash_move, find_captures, captures, find_quiets, remaining };

  static constexpr int kHistoryShift = 5;
  static_assert((2 * tuning::kHistoryLimit >> kHistoryShift) + 1 < MoveQueue::kPriorityLimit);

  bool is_playable(Move move) const { return move && is_legal(rules_, position_, move); }

  bool is_fresh_killer() const {
    return hints_.killer != hints_.hash_move && !position_.is_capture(hints_.killer) &&
           is_playable(hints_.killer);
  }

  Move pop_except(Move tried, Move also_tried) {
    Move move = queue_.pop();
    while (move && (move == tried || move == also_tried)) move = queue_.pop();
    return move;
  }

  const Rules& rules_;
  const Position& position_;
  const History& history_;
  Hints hints_;
  Stage stage_ = Stage::hash_move;
  MoveQueue queue_;
};

}  // namespace leaper
