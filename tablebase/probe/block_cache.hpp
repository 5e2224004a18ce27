#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace leaper::tb {

/// Decoded blocks, for all threads. A key has a few places to choose from, under one lock, and
/// takes the one that was used least lately. A place takes memory only once it is filled.
template <typename Block>
class BlockCache {
 public:
  explicit BlockCache(std::size_t bytes)
      : sets_(std::max(bytes / (sizeof(Set) + kWays * kBytesPerBlock), kFewestSets)) {}

  /// Returns `read(block)`, if the block is there.
  template <typename Read>
  auto find(std::uint64_t key, Read read) -> std::optional<decltype(read(Block()))> {
    Set& set = set_for(key);
    const std::scoped_lock lock(set.mutex);
    const auto way = set.find(key);
    if (way == set.ways.end()) return std::nullopt;
    return read(*set.move_to_front(way).block);
  }

  void insert(std::uint64_t key, const Block& block) {
    Set& set = set_for(key);
    const std::scoped_lock lock(set.mutex);
    if (set.find(key) != set.ways.end()) return;
    Way& way = set.move_to_front(set.ways.end() - 1);
    if (!way.block) way.block = std::make_unique_for_overwrite<Block>();
    way.key = key;
    *way.block = block;
  }

 private:
  static constexpr std::size_t kWays = 5;
  static constexpr std::size_t kFewestSets = 8;
  static constexpr std::size_t kBytesPerBlock = sizeof(Block) + 2 * alignof(Block);

  struct Way {
    std::uint64_t key = 0;
    std::unique_ptr<Block> block;
  };

  struct alignas(64) Set {
    using Place = typename std::array<Way, kWays>::iterator;

    Place find(std::uint64_t key) {
      return std::ranges::find_if(ways,
                                  [&](const Way& way) { return way.key == key && way.block; });
    }

    Way& move_to_front(Place way) {
      for (; way != ways.begin(); --way) std::iter_swap(way, way - 1);
      return ways.front();
    }

    std::mutex mutex;
    std::array<Way, kWays> ways;
  };

  Set& set_for(std::uint64_t key) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    return sets_[(key * kGoldenRatio >> 32) * sets_.size() >> 32];
  }

  std::vector<Set> sets_;
};

}  // namespace leaper::tb
