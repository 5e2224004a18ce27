#pragma once

#include <algorithm>
#include <array>

#include "engine/search/history.hpp"
#include "engine/search/tuning.hpp"

namespace leaper {

/// By how much one thread's searches have found the evaluation wrong, in positions that share some
/// trait. This is also known as correction history.
class Corrections {
 public:
  /// Where each of a position's traits has its entry.
  struct Traits {
    std::uint16_t big_animals;  ///< Where the tigers, lions and elephants stand.
    std::uint16_t last_moves;
    std::array<std::uint16_t, 2> sides;  ///< The squares that each occupies.
  };

  static Traits traits_of(const Position& position, Move previous, Move before_that) {
    const auto slot = [&](std::uint64_t trait) {
      return static_cast<std::uint16_t>((trait * 0x9E3779B97F4A7C15 >> (65 - kSlotBits)) * 2 +
                                        index_of(position.side_to_move()));
    };
    std::uint64_t squares = 0;
    for (const Animal animal : {Animal::tiger, Animal::lion, Animal::elephant}) {
      for (const Color color : kColors)
        squares = squares << 8 | index_of(position.square_of(color, animal));
    }
    return {slot(squares),
            slot(std::uint64_t{previous.bits()} << 16 | before_that.bits()),
            {slot(position.occupied(Color::white)), slot(position.occupied(Color::black))}};
  }

  void prefetch(const Traits& traits) const {
    __builtin_prefetch(&big_animals_[traits.big_animals]);
    __builtin_prefetch(&last_moves_[traits.last_moves]);
    __builtin_prefetch(&sides_[0][traits.sides[0]]);
    __builtin_prefetch(&sides_[1][traits.sides[1]]);
  }

  int amount(const Traits& traits, const Tuning& tuning) const {
    return (tuning.correction_big_animals * big_animals_[traits.big_animals].value() +
            tuning.correction_last_moves * last_moves_[traits.last_moves].value() +
            tuning.correction_side *
                (sides_[0][traits.sides[0]].value() + sides_[1][traits.sides[1]].value())) /
           8192;
  }

  /// `error` is what a search of this depth found, less the corrected evaluation.
  void learn(const Traits& traits, int error, int depth, const Tuning& tuning) {
    const int change = std::clamp(error * depth * tuning.correction_rate / 16, -Lesson::kLimit / 4,
                                  Lesson::kLimit / 4);
    big_animals_[traits.big_animals].add(change);
    last_moves_[traits.last_moves].add(change);
    sides_[0][traits.sides[0]].add(change);
    sides_[1][traits.sides[1]].add(change);
  }

 private:
  static constexpr int kSlotBits = 14;
  using Table = std::array<Lesson, 1 << kSlotBits>;

  Table big_animals_{};
  Table last_moves_{};
  std::array<Table, 2> sides_{};
};

/// All that one thread learns for itself, and keeps from one search to the next.
struct Histories {
  History history;
  Corrections corrections;
};

using Experience = Histories;  ///< Its name in version 0.1.

}  // namespace leaper
