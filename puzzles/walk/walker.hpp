#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>

#include "puzzles/walk/jump_orders.hpp"
#include "puzzles/walk/visit_counts.hpp"
#include "puzzles/walk/walk.hpp"

namespace leaper::puzzles {

struct Bounds {
  Point low;
  Point high;

  bool holds(Point point) const {
    const auto between = [](std::int64_t least, std::int64_t value, std::int64_t most) {
      return static_cast<std::uint64_t>(value - least) <= static_cast<std::uint64_t>(most - least);
    };
    return between(low.x, point.x, high.x) && between(low.y, point.y, high.y);
  }
  void include(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
};

/// A walk under way. Compiled for each numbering and width of count, so a move tests for neither.
template <Numbering kNumbering, int Bits>
class Walker {
 public:
  Walker(const Walk& walk, Point start, const Control& control)
      : piece_(walk.piece),
        steps_(steps_of(piece_)),
        counts_(kNumbering),
        visits_(walk.visits),
        memory_bytes_(control.memory_bytes()),
        here_(start),
        box_{start, start} {
    counts_.add(start);
  }

  /// Makes a move for each element of `path`, and returns how many: fewer once it is trapped.
  std::size_t advance(std::span<Point> path) {
    std::size_t made = 0;
    for (;;) {
      if (is_in_window(here_)) made += advance_in_window(path.subspan(made));
      const Step* const step = made < path.size() ? choose_anywhere() : nullptr;
      if (!step) break;
      here_ = step->from(here_);
      box_.include(here_);
      counts_.add(here_);
      path[made++] = here_;
      make_room(moves_ + static_cast<std::int64_t>(made));
    }
    moves_ += static_cast<std::int64_t>(made);
    return made;
  }

  bool is_trapped() const { return choose_anywhere() == nullptr; }

  /// The least that holds the path so far.
  Bounds box() const { return box_; }

 private:
  using Zone = JumpOrders<kNumbering>::Zone;

  // The window may take less memory than a new tile at each move would.
  static constexpr double kFreeWindowBytes = 1 << 20;
  static constexpr double kWindowBytesPerMove = 16;

  bool is_open(std::uint64_t count) const { return count < (Bits == 1 ? 1 : visits_); }

  /// Whether every jump from there lands in the window.
  bool is_in_window(Point point) const { return orders_ && inside_.holds(point); }

  /// Null if the piece is trapped.
  template <typename IsOpen>
  static const Step* lowest_open(const Steps& steps, Point from, IsOpen is_open) {
    const Step* best = nullptr;
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
#pragma GCC unroll 8
    for (const Step& step : steps) {
      const Point to = step.from(from);
      if (!is_on_board(kNumbering, to)) continue;
      const std::int64_t number = unchecked_number(kNumbering, to.x, to.y);
      if (number < lowest && is_open(step)) {
        lowest = number;
        best = &step;
      }
    }
    return best;
  }

  /// Likewise, for steps that are in order. Walks are so regular that the processor predicts these
  /// branches and runs moves ahead, which beats looking at all eight squares at once.
  template <typename IsOpen>
  static const Step* first_open(const Steps& steps, Point from, IsOpen is_open) {
#pragma GCC unroll 8
    for (const Step& step : steps) {
      if (is_on_board(kNumbering, step.from(from)) && is_open(step)) return &step;
    }
    return nullptr;
  }

  const Step* choose_anywhere() const {
    return lowest_open(steps_, here_,
                       [&](const Step& step) { return is_open(counts_.at(step.from(here_))); });
  }

  /// The fast path. It also ends where the path's box must grow, which so costs a move nothing.
  [[gnu::noinline, gnu::flatten]] std::size_t advance_in_window(std::span<Point> path) {
    const auto window = counts_.window();
    const Bounds known{
        {std::max(box_.low.x, inside_.low.x), std::max(box_.low.y, inside_.low.y)},
        {std::min(box_.high.x, inside_.high.x), std::min(box_.high.y, inside_.high.y)}};
    Point here = here_;
    std::uint64_t index = window.index(here);
    auto next = path.begin();
    const auto is_free = [&](const Step& step) { return is_open(window.at(index + step.offset)); };
    const auto move = [&](const Zone*& zone) {
      if (next == path.end() || !known.holds(here)) return false;
      const bool is_same_zone = zone->holds(here);
      if (!is_same_zone) zone = &orders_->zone_at(here);
      const Step* const step = !is_same_zone && zone->is_centre()
                                   ? lowest_open(zone->steps, here, is_free)
                                   : first_open(zone->steps, here, is_free);
      if (!step) return false;
      here = step->from(here);
      index += step->offset;
      window.add(index);
      *next++ = here;
      return true;
    };
    // A piece mostly jumps to and fro, so it is likeliest to be in the zone of two moves before.
    const Zone* even = &orders_->zone_at(here);
    const Zone* odd = even;
    while (move(even) && move(odd)) {
    }
    here_ = here;
    box_.include(here);
    return next - path.begin();
  }

  void make_room(std::int64_t moves) {
    const std::int64_t distance = std::max(std::abs(here_.x), std::abs(here_.y));
    if (distance > kMaxWalkCoordinate) {
      throw std::length_error(
          fmt::format("at move {} the walk is past the limit of {} squares from the origin", moves,
                      kMaxWalkCoordinate));
    }
    const double spare_bytes = memory_bytes_ - counts_.bytes();
    if (spare_bytes < 0) {
      throw std::length_error(fmt::format("at move {} the walk is past the limit of {} MB", moves,
                                          memory_bytes_ / (1 << 20)));
    }
    const std::int64_t leg = piece_.long_leg();
    const std::int64_t radius = distance + leg;
    if (counts_.window().holds({radius, radius})) return;
    const double earned = kFreeWindowBytes + kWindowBytesPerMove * static_cast<double>(moves);
    if (!counts_.try_to_cover(radius, std::min(earned, spare_bytes))) return;

    const auto window = counts_.window();
    const std::int64_t low = window.low + (is_quadrant(kNumbering) ? 0 : leg);
    const std::int64_t high = window.low + window.side - 1 - leg;
    inside_ = {{low, low}, {high, high}};
    if (!orders_) orders_.emplace(piece_);
    orders_->set_array_width(window.side);
  }

  Piece piece_;
  Steps steps_;
  std::optional<JumpOrders<kNumbering>> orders_;  ///< Only with a window.
  VisitCounts<Bits> counts_;
  std::uint64_t visits_;
  double memory_bytes_;
  Point here_;
  Bounds box_;
  Bounds inside_{};
  std::int64_t moves_ = 0;
};

}  // namespace leaper::puzzles
