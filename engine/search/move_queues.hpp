#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "engine/board/den_threats.hpp"
#include "engine/board/movegen.hpp"
#include "engine/eval/policy/predictor.hpp"
#include "engine/search/history.hpp"

namespace leaper {

/// Up to 32 numbers with priorities, taken out highest first. Most nodes need only one or two, so
/// each is found when asked for rather than by sorting.
class Ranking {
 public:
  static constexpr std::int16_t kAbsent = INT16_MIN;

  /// The priority's five low bits are ignored, and it must be above kAbsent even without them.
  static std::int16_t rank_of(int number, int priority) {
    return static_cast<std::int16_t>((priority & -kMaxMoves) | number);
  }

  std::optional<int> pop() {
    // Always the whole array: that compiles to a few vector instructions and no branch.
    std::int16_t highest = kAbsent;
    for (const std::int16_t rank : ranks) highest = std::max(highest, rank);
    if (highest == kAbsent) return std::nullopt;
    const int number = highest & (kMaxMoves - 1);
    ranks[number] = kAbsent;
    return number;
  }

  std::array<std::int16_t, kMaxMoves> ranks;
};

/// Moves, taken out by priority.
class MoveQueue {
 public:
  MoveQueue() { ranks_.ranks.fill(Ranking::kAbsent); }

  void push(Move move, int priority) {
    ranks_.ranks[size_] = Ranking::rank_of(size_, priority * kMaxMoves);
    moves_[size_++] = move;
  }

  bool is_empty() const { return taken_ == size_; }

  /// No move when empty.
  Move pop() {
    if (is_empty()) return {};
    ++taken_;
    return moves_[*ranks_.pop()];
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
  Ranking ranks_;
  std::array<Move, kMaxMoves> moves_;
  int size_ = 0;
  int taken_ = 0;
};

/// A policy, and how much history each of its logits is worth.
struct PolicyAdvice {
  static constexpr int kLargestWeight = 6000;

  const policy::Predictor* predictor = nullptr;
  std::int16_t weight = 0;
};

/// How far the policy may put a quiet move behind its favourite, as a logit, before it is pruned.
struct Leeway {
  std::int16_t base;
  std::int16_t per_history;  ///< For each 1,024 of the move's history.
};

/// The moves to empty squares, taken out by their history and the policy. They are kept by heading,
/// so that finding and scoring them takes no branch that depends on the board.
class QuietMoves {
 public:
  void find(const Rules& rules, const Position& position, const History& history, Move previous,
            PolicyAdvice advice = {}) {
    logits_.fill(0);
    if (advice.predictor != nullptr) advice.predictor->predict(position, logits_);
    History::ByHeading anywhere;
    Masks missing;
    for (const Animal animal : kAnimals) {
      const Piece piece = make_piece(position.side_to_move(), animal);
      const Square from = position.square_of(piece);
      const bool may_leap = animal == Animal::tiger || animal == Animal::lion;
      const Bitboard targets =
          may_leap ? reach(rules, position, piece, from) : steps_from(piece, from);
      const Bitboard landings = std::rotr(targets & ~position.occupied(), index_of(from));
      landings_[index_of(animal)] = landings;
      for (int direction = 0; direction < kDirectionCount; ++direction) {
        const Heading heading = index_of(animal) * kDirectionCount + direction;
        anywhere[heading] = history.anywhere(piece, from)[direction];
        missing[heading] = static_cast<std::int16_t>(-int{(landings & kLandings[direction]) == 0});
      }
    }
    rank(anywhere, history.as_reply(previous), advice.weight, missing);
  }

  /// Drops the moves beyond the leeway, all at once. A step into an enemy trap stays.
  void drop_unlikely(const Position& position, Leeway leeway) {
    const Color us = position.side_to_move();
    const Ranking before = headings_;
#pragma GCC unroll 1
    for (Heading heading = 0; heading < kMaxMoves; ++heading) {
      const auto earned = static_cast<std::int16_t>(lessons_[heading] * leeway.per_history >> 8);
      const auto margin =
          std::max<std::int16_t>(static_cast<std::int16_t>(leeway.base + earned), 0);
      const auto behind = static_cast<std::int16_t>(highest_logit_ - logits_[heading]);
      headings_.ranks[heading] =
          absent_if(static_cast<std::int16_t>(-int{behind > margin}), headings_.ranks[heading]);
    }
    for (const Square from : squares_in(neighbours(traps_of(~us)) & position.occupied(us))) {
      const Piece piece = make_piece(us, position.animal_on(us, from));
      for (const Square trap : squares_in(adjacent_to(from) & traps_of(~us))) {
        const Heading heading = heading_of(Move(piece, from, trap));
        headings_.ranks[heading] = before.ranks[heading];
      }
    }
  }

  /// No move when there are no more.
  Move pop(const Position& position) {
    const std::optional<Heading> heading = headings_.pop();
    if (!heading) return {};
    const int animal = *heading / kDirectionCount;
    const Piece piece = make_piece(position.side_to_move(), static_cast<Animal>(animal));
    const Square from = position.square_of(piece);
    const Bitboard landing = landings_[animal] & kLandings[*heading % kDirectionCount];
    return {piece, from, lowest_square(std::rotl(landing, index_of(from)))};
  }

 private:
  using Masks = std::array<std::int16_t, kMaxMoves>;  ///< All ones or all zeros, by heading.

  static std::int16_t absent_if(std::int16_t mask, std::int16_t value) {
    return static_cast<std::int16_t>((value & ~mask) | (Ranking::kAbsent & mask));
  }

  /// A priority is a quarter of the history, which leaves the policy room in 16 bits.
  void rank(const History::ByHeading& anywhere, const History::ByHeading& as_reply,
            std::int16_t policy_weight, const Masks& missing) {
    constexpr int kLogitShift = 2 + std::countr_zero(unsigned{policy::kLogitOne});
    static_assert(Lesson::kLimit / 2 + kMaxMoves +
                      (policy::kLargestLogit * PolicyAdvice::kLargestWeight >> kLogitShift) <=
                  INT16_MAX);
    std::int16_t highest = Ranking::kAbsent;
    for (Heading heading = 0; heading < kMaxMoves; ++heading) {
      lessons_[heading] = static_cast<std::int16_t>((anywhere[heading].value() >> 2) +
                                                    (as_reply[heading].value() >> 2));
      const int priority = lessons_[heading] + (logits_[heading] * policy_weight >> kLogitShift);
      headings_.ranks[heading] = absent_if(missing[heading], Ranking::rank_of(heading, priority));
      highest = std::max(highest, absent_if(missing[heading], logits_[heading]));
    }
    highest_logit_ = highest;
  }

  Ranking headings_;
  policy::Logits logits_;
  std::array<std::int16_t, kMaxMoves> lessons_;  ///< A quarter of each history.
  int highest_logit_ = 0;
  std::array<Bitboard, kAnimalCount> landings_;  ///< Turned as kLandings is.
};

}  // namespace leaper
