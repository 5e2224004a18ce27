#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "puzzles/piece.hpp"
#include "puzzles/walk/numbering.hpp"

namespace leaper::puzzles {

/// Finds the lowest-numbered open square a jump away, mostly without looking at all eight.
///
/// A numbering's rings are convex, with up to four straight sides. A jump that goes some way out
/// across the nearest side lands at least that many rings further out. So the jumps are tried from
/// the most inward on, until the best number so far is below every ring that is left.
template <Numbering kNumbering>
class JumpChooser {
 public:
  struct Choice {
    Point jump;
    std::int64_t outward;
    std::int64_t offset;  ///< The jump within an array of the width last given.
  };

  explicit JumpChooser(Piece piece) {
    for (std::size_t side = 0; side < kNormals.size(); ++side) {
      std::ranges::transform(piece.jumps(), choices_[side].begin(), [&](Jump jump) {
        const Point point{jump.across, jump.along};
        return Choice{point, outward(side, point), 0};
      });
      std::ranges::sort(choices_[side], {}, &Choice::outward);
    }
  }

  void set_array_width(std::int64_t width) {
    for (auto& side : choices_) {
      for (Choice& choice : side) choice.offset = choice.jump.y * width + choice.jump.x;
    }
  }

  /// Null if the piece is trapped. Walks are so regular that the processor predicts these branches
  /// and runs moves ahead, which beats comparing all eight squares in vector code.
  template <typename IsOpen>
  [[gnu::always_inline]] const Choice* choose(Point from, IsOpen is_open) const {
    const std::size_t side = nearest_side(from);
    const std::int64_t ring = outward(side, from);
    const Choice* best = nullptr;
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      const Choice& choice = choices_[side][i];
      // The jumps come in pairs that go equally far out.
      if (i > 0 && i % 2 == 0 && comes_before_ring(lowest, ring + choice.outward)) break;
      const Point to{from.x + choice.jump.x, from.y + choice.jump.y};
      if (!is_on_board(kNumbering, to) || !is_open(to, choice.offset)) continue;
      const std::int64_t number = unchecked_number(kNumbering, to.x, to.y);
      if (number < lowest) {
        lowest = number;
        best = &choice;
      }
    }
    return best;
  }

 private:
  static constexpr bool kHasSquareRings =
      kNumbering == Numbering::spiral || kNumbering == Numbering::shell;
  static constexpr std::array<Point, 4> kNormals =
      kHasSquareRings ? std::array<Point, 4>{{{1, 0}, {0, -1}, {0, 1}, {-1, 0}}}
                      : std::array<Point, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

  static std::size_t nearest_side(Point point) {
    const auto [x, y] = point;
    if constexpr (kHasSquareRings) {
      if (x > y) return x > -y ? 0 : 1;
      return y > -x ? 2 : 3;
    }
    return (x < 0 ? 2 : 0) + (y < 0 ? 1 : 0);
  }

  static std::int64_t outward(std::size_t side, Point point) {
    return kNormals[side].x * point.x + kNormals[side].y * point.y;
  }

  static bool comes_before_ring(std::int64_t number, std::int64_t ring) {
    return ring > 0 && number <= end_of_ring(kNumbering, ring - 1);
  }

  std::array<std::array<Choice, 8>, 4> choices_{};
};

}  // namespace leaper::puzzles
