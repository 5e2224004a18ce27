#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>

#include "engine/system/memory.hpp"
#include "puzzles/walk/numbering.hpp"

namespace leaper::puzzles {

/// How often a walk has been on each square of an endless board, in `Bits` bits a square.
///
/// Most walks fill the area around the origin, which is a plain array: the window. It grows only
/// as far as the moves made pay for. Squares beyond it go into a hash table of small tiles, so a
/// walk that runs off along a line costs memory by its length and not by the area that it spans.
template <int Bits>
class VisitCounts {
 public:
  /// A view of the array, cheap enough to keep in registers. Both axes run from `low`.
  struct Window {
    std::uint64_t* words = nullptr;
    std::int64_t low = 0;
    std::int64_t side = 0;

    bool holds(Point point) const {
      return static_cast<std::uint64_t>(point.x - low) < static_cast<std::uint64_t>(side) &&
             static_cast<std::uint64_t>(point.y - low) < static_cast<std::uint64_t>(side);
    }
    std::uint64_t index(Point point) const { return (point.y - low) * side + point.x - low; }
    std::uint64_t at(std::uint64_t place) const { return read(words, place); }
    void add(std::uint64_t place, std::uint64_t visits = 1) const { raise(words, place, visits); }
  };

  explicit VisitCounts(Numbering numbering) : is_quadrant_(is_quadrant(numbering)) {}
  VisitCounts(const VisitCounts&) = delete;
  VisitCounts& operator=(const VisitCounts&) = delete;

  Window window() const { return window_; }

  std::uint64_t at(Point point) const {
    if (window_.holds(point)) return window_.at(window_.index(point));
    const auto tile = tiles_.find(tile_key(point));
    return tile == tiles_.end() ? 0 : read(tile->second.data(), index_in_tile(point));
  }

  void add(Point point) {
    if (window_.holds(point)) {
      window_.add(window_.index(point));
    } else {
      raise(tiles_[tile_key(point)].data(), index_in_tile(point), 1);
    }
  }

  double bytes() const {
    return static_cast<double>(pages_.size() + tiles_.size() * kBytesPerTile);
  }

  /// Grows the window past `radius`, unless the new array would take more than `max_bytes`.
  bool try_to_cover(std::int64_t radius, double max_bytes) {
    const std::int64_t high = (radius + radius / 4) / 64 * 64 + 64;  // Rows are whole words.
    const std::int64_t low = is_quadrant_ ? 0 : -high;
    const std::int64_t side = high - low;
    const double needed = static_cast<double>(side) * static_cast<double>(side) * Bits / 8;
    if (side <= window_.side || needed > max_bytes) return false;

    ZeroedPages pages(static_cast<std::size_t>(needed));
    pages.use_huge_pages();
    const Window grown{static_cast<std::uint64_t*>(pages.data()), low, side};
    for (std::int64_t row = 0; row < window_.side; ++row) {
      const Point first{window_.low, window_.low + row};
      std::copy_n(&window_.words[window_.index(first) / kPerWord], window_.side / kPerWord,
                  &grown.words[grown.index(first) / kPerWord]);
    }
    pages_ = std::move(pages);
    window_ = grown;
    std::erase_if(tiles_, [&](const auto& entry) { return absorb(entry.first, entry.second); });
    return true;
  }

 private:
  using Tile = std::array<std::uint64_t, Bits>;  // 8 x 8 squares.

  static constexpr std::uint64_t kPerWord = 64 / Bits;
  static constexpr std::size_t kBytesPerTile = sizeof(Tile) + 48;  // With the table's overhead.

  static std::uint64_t read(const std::uint64_t* words, std::uint64_t index) {
    return (words[index / kPerWord] >> (index % kPerWord * Bits)) & ((1U << Bits) - 1);
  }
  static void raise(std::uint64_t* words, std::uint64_t index, std::uint64_t visits) {
    words[index / kPerWord] += visits << (index % kPerWord * Bits);
  }

  static std::uint64_t index_in_tile(Point point) { return (point.y & 7) * 8 + (point.x & 7); }
  static std::uint64_t tile_key(Point point) {
    return static_cast<std::uint64_t>(point.y >> 3) << 32 |
           static_cast<std::uint32_t>(point.x >> 3);
  }

  /// Moves a tile's counts into the window, if it lies there.
  bool absorb(std::uint64_t key, const Tile& tile) {
    const Point corner{std::int64_t{static_cast<std::int32_t>(key)} * 8,
                       std::int64_t{static_cast<std::int32_t>(key >> 32)} * 8};
    if (!window_.holds(corner)) return false;
    for (int i = 0; i < 64; ++i) {
      window_.add(window_.index({corner.x + i % 8, corner.y + i / 8}), read(tile.data(), i));
    }
    return true;
  }

  bool is_quadrant_;
  ZeroedPages pages_;
  Window window_;
  std::unordered_map<std::uint64_t, Tile> tiles_;
};

}  // namespace leaper::puzzles
