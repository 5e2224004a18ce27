#pragma once

// The rules written out square by square, sharing no table with the engine's generator.

#include <set>
#include <string>

#include "engine/board/notation.hpp"

namespace leaper::testing {

class PlainGenerator {
 public:
  PlainGenerator(const Rules& rules, const Position& position)
      : rules_(rules), position_(position), us_(position.side_to_move()) {}

  std::set<std::string> moves() const {
    std::set<std::string> moves;
    for (const Square square : kSquares) {
      const Spot from{file_of(square), rank_of(square)};
      const auto piece = at(from);
      if (!piece || color_of(*piece) != us_) continue;
      for (const Spot step : {Spot{0, 1}, Spot{0, -1}, Spot{1, 0}, Spot{-1, 0}}) {
        const auto to = landing(animal_of(*piece), from, step);
        if (to && may_land(animal_of(*piece), from, *to)) moves.insert(name(from) + name(*to));
      }
    }
    return moves;
  }

 private:
  struct Spot {
    int file;
    int rank;
  };

  // clang-format off
  static constexpr std::array<std::string_view, 9> kMap = {
      "..wWw..",
      "...w...",
      ".......",
      ".~~.~~.",
      ".~~.~~.",
      ".~~.~~.",
      ".......",
      "...b...",
      "..bBb..",
  };
  // clang-format on

  static char ground(Spot spot) { return kMap[spot.rank][spot.file]; }
  static std::string name(Spot spot) { return to_string(make_square(spot.file, spot.rank)); }
  std::optional<Piece> at(Spot spot) const {
    return position_.piece_on(make_square(spot.file, spot.rank));
  }

  std::optional<Spot> landing(Animal animal, Spot from, Spot step) const {
    Spot to{from.file + step.file, from.rank + step.rank};
    if (to.file < 0 || to.file > 6 || to.rank < 0 || to.rank > 8) return std::nullopt;
    if (ground(to) != '~' || animal == Animal::rat) return to;
    const bool tiger_may = step.file == 0 || rules_.has(Switch::tiger_leaps_sideways);
    if (animal != Animal::lion && (animal != Animal::tiger || !tiger_may)) return std::nullopt;
    for (; ground(to) == '~'; to = {to.file + step.file, to.rank + step.rank}) {
      const auto rat = at(to);
      if (rat && (color_of(*rat) != us_ || rules_.has(Switch::own_rat_blocks_leap))) {
        return std::nullopt;
      }
    }
    return to;
  }

  bool is_weak(Color color, Spot spot) const {
    const bool is_white = color == Color::white;
    return ground(spot) == (is_white ? 'b' : 'w') ||
           (ground(spot) == (is_white ? 'w' : 'b') && rules_.has(Switch::own_traps_weaken));
  }

  std::size_t strength(Animal animal) const {
    const std::string_view order = rules_.has(Switch::wolf_outranks_dog) ? "RCDWPTLE" : "RCWDPTLE";
    return order.find(letter_of(make_piece(Color::white, animal)));
  }

  bool may_land(Animal animal, Spot from, Spot to) const {
    if (ground(to) == (us_ == Color::white ? 'W' : 'B')) return false;
    const auto victim = at(to);
    return !victim || (color_of(*victim) != us_ && may_take(animal, from, animal_of(*victim), to));
  }

  bool may_take(Animal animal, Spot from, Animal victim, Spot to) const {
    if (is_weak(us_, from) && !rules_.has(Switch::trapped_piece_captures)) return false;
    if ((ground(from) == '~') != (ground(to) == '~')) {
      return victim == Animal::rat && rules_.has(Switch::rats_capture_across_bank);
    }
    if (is_weak(~us_, to)) return true;
    if (animal == Animal::rat && victim == Animal::elephant) return true;
    if (animal == Animal::elephant && victim == Animal::rat) {
      return rules_.has(Switch::elephant_takes_rat);
    }
    return strength(animal) >= strength(victim);
  }

  Rules rules_;
  Position position_;
  Color us_;
};

}  // namespace leaper::testing
