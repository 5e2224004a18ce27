#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "puzzles/piece.hpp"
#include "puzzles/walk/numbering.hpp"

namespace leaper::puzzles {

struct Step {
  Point jump;
  std::int64_t offset = 0;  ///< The same jump within an array.

  Point from(Point point) const { return {point.x + jump.x, point.y + jump.y}; }
  bool operator==(const Step&) const = default;
};

using Steps = std::array<Step, 8>;

inline Steps steps_of(Piece piece) {
  Steps steps;
  std::ranges::transform(piece.jumps(), steps.begin(),
                         [&](Jump jump) { return Step{{jump.across, jump.along}}; });
  return steps;
}

/// The jumps from any square, in the order of the numbers that they land on.
///
/// The corners of a numbering's rings lie on two lines through the origin: its seams. A move along
/// a seam takes every jump's end the same number of rings further out, and keeps their order. So
/// the board falls into a few strips beside each seam and the four fields between them, each with
/// one order. Only in the centre, where a jump may cross both seams, must numbers be compared.
template <Numbering kNumbering>
class JumpOrders {
 public:
  struct Interval {
    std::int64_t first = 0;
    std::uint64_t length = 0;

    bool holds(std::int64_t value) const {
      return static_cast<std::uint64_t>(value - first) < length;
    }
  };

  struct alignas(256) Zone {
    Interval a, b;  ///< Distances from the seams. In the centre they are empty.
    Steps steps;

    bool is_centre() const { return a.length == 0; }
    bool holds(Point point) const {
      const Point place = from_seams(point);
      return a.holds(place.x) && b.holds(place.y);
    }
  };

  explicit JumpOrders(Piece piece)
      : steps_(steps_of(piece)),
        clear_(piece.long_leg() + (kHasSquareRings ? piece.short_leg() : 0) + 1) {
    find_strips();
    for (const Interval& a : strips_) {
      for (const Interval& b : strips_) zones_.push_back(zone_of(a, b));
    }
  }

  void set_array_width(std::int64_t width) {
    for (Zone& zone : zones_) {
      for (Step& step : zone.steps) step.offset = step.jump.y * width + step.jump.x;
    }
  }

  const Zone& zone_at(Point point) const {
    const Point place = from_seams(point);
    return zones_[strip_at(place.x) * strips_.size() + strip_at(place.y)];
  }

 private:
  static constexpr bool kHasSquareRings =
      kNumbering == Numbering::spiral || kNumbering == Numbering::shell;
  static constexpr std::int64_t kEndless = std::int64_t{1} << 60;

  static Point from_seams(Point point) {
    return kHasSquareRings ? Point{point.x + point.y, point.x - point.y} : point;
  }

  std::size_t strip_at(std::int64_t distance) const {
    return strip_numbers_[std::clamp(distance, -clear_, clear_) + clear_];
  }

  /// A distance from one seam that is clear of it, for a square at `other` from the second seam.
  std::int64_t far(std::int64_t other) const { return 4 * clear_ + (other & 1); }

  Steps order_at(std::int64_t a, std::int64_t b) const {
    const Point point = kHasSquareRings ? Point{(a + b) / 2, (a - b) / 2} : Point{a, b};
    Steps order = steps_;
    std::ranges::sort(order, {}, [&](const Step& step) {
      const Point to = step.from(point);
      return unchecked_number(kNumbering, to.x, to.y);
    });
    return order;
  }

  /// A strip ends wherever the order changes beside either seam, on either side of the centre.
  void find_strips() {
    const auto orders_at = [&](std::int64_t near) {
      return std::array{order_at(near, far(near)), order_at(near, -far(near)),
                        order_at(far(near), near), order_at(-far(near), near)};
    };
    strips_.push_back({-kEndless, static_cast<std::uint64_t>(kEndless - clear_ + 1)});
    strip_numbers_.push_back(0);
    for (std::int64_t distance = 1 - clear_; distance <= clear_; ++distance) {
      if (strips_.size() == 1 || distance == clear_ ||
          orders_at(distance) != orders_at(distance - 1)) {
        strips_.push_back({distance, 0});
      }
      ++strips_.back().length;
      strip_numbers_.push_back(static_cast<std::uint32_t>(strips_.size() - 1));
    }
    strips_.back().length = kEndless;
  }

  Zone zone_of(Interval a, Interval b) const {
    const std::int64_t near_a = std::max(a.first, -clear_);
    const std::int64_t near_b = std::max(b.first, -clear_);
    if (std::abs(near_a) == clear_) return {a, b, order_at(near_a / clear_ * far(near_b), near_b)};
    if (std::abs(near_b) == clear_) return {a, b, order_at(near_a, near_b / clear_ * far(near_a))};
    return {{}, {}, steps_};
  }

  Steps steps_;
  std::int64_t clear_;  ///< No jump reaches a seam from this far off.
  std::vector<Interval> strips_;
  std::vector<std::uint32_t> strip_numbers_;  ///< By the distance, from -clear_ to clear_.
  std::vector<Zone> zones_;
};

}  // namespace leaper::puzzles
