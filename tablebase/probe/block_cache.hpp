#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
    const std::size_t way = set.way_of(key);
    if (way == kWays || !set.blocks[way]) return std::nullopt;
    set.last_used[way] = ++set.clock;
    return read(*set.blocks[way]);
  }

  void insert(std::uint64_t key, const Block& block) {
    Set& set = set_for(key);
    const std::scoped_lock lock(set.mutex);
    std::size_t way = set.way_of(key);
    if (way == kWays) way = set.oldest_way();
    if (!set.blocks[way]) set.blocks[way] = std::make_unique_for_overwrite<Block>();
    set.keys[way] = key;
    set.last_used[way] = ++set.clock;
    *set.blocks[way] = block;
  }

 private:
  static constexpr std::size_t kWays = 4;
  static constexpr std::size_t kFewestSets = 8;
  static constexpr std::size_t kBytesPerBlock = sizeof(Block) + 2 * alignof(Block);

  struct alignas(64) Set {
    /// kWays if there is none. Without branches, which would hold up the reads of memory after it.
    std::size_t way_of(std::uint64_t key) const {
      unsigned matches = 1U << kWays;
      for (std::size_t way = 0; way < kWays; ++way) matches |= unsigned{keys[way] == key} << way;
      return std::countr_zero(matches);
    }

    std::size_t oldest_way() const {
      const auto age = [this](std::uint32_t used) { return clock - used; };
      return std::ranges::max_element(last_used, {}, age) - last_used.begin();
    }

    std::mutex mutex;
    std::uint32_t clock = 0;
    std::array<std::uint32_t, kWays> last_used{};
    std::array<std::uint64_t, kWays> keys{};
    std::array<std::unique_ptr<Block>, kWays> blocks;
  };

  Set& set_for(std::uint64_t key) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    return sets_[(key * kGoldenRatio >> 32) * sets_.size() >> 32];
  }

  std::vector<Set> sets_;
};

}  // namespace leaper::tb
