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
      : sets_(std::max(bytes / (sizeof(Set) + sizeof(Places)), kFewestSets)),
        places_(std::allocator<Places>().allocate(sets_.size()), Free{sets_.size()}) {}

  /// Where the block would be, for prefetching only: a probe otherwise waits for memory twice.
  const auto& places_for(std::uint64_t key) const { return blocks_of(set_of(key)); }

  /// Returns `read(block)`, if the block is there.
  template <typename Read>
  auto find(std::uint64_t key, Read read) -> std::optional<decltype(read(Block()))> {
    const std::size_t index = set_of(key);
    Set& set = sets_[index];
    const std::scoped_lock lock(set.mutex);
    const std::size_t way = set.way_of(key);
    if (way >= set.filled) return std::nullopt;
    set.last_used[way] = ++set.clock;
    return read(blocks_of(index)[way]);
  }

  void insert(std::uint64_t key, const Block& block) {
    const std::size_t index = set_of(key);
    Set& set = sets_[index];
    const std::scoped_lock lock(set.mutex);
    std::size_t way = set.way_of(key);
    if (way >= set.filled) way = set.filled < kWays ? set.filled++ : set.oldest_way();
    set.keys[way] = key;
    set.last_used[way] = ++set.clock;
    blocks_of(index)[way] = block;
  }

 private:
  static constexpr std::size_t kWays = 4;
  static constexpr std::size_t kFewestSets = 8;

  /// Left uninitialised, and so untouched.
  struct alignas(64) Places {
    std::array<Block, kWays> blocks;
  };

  struct Free {
    std::size_t count;
    void operator()(Places* places) const { std::allocator<Places>().deallocate(places, count); }
  };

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
    std::uint32_t filled = 0;
    std::uint32_t clock = 0;
    std::array<std::uint32_t, kWays> last_used{};
    std::array<std::uint64_t, kWays> keys{};
  };

  std::size_t set_of(std::uint64_t key) const {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    return (key * kGoldenRatio >> 32) * sets_.size() >> 32;
  }

  std::array<Block, kWays>& blocks_of(std::size_t set) const { return places_.get()[set].blocks; }

  std::vector<Set> sets_;
  std::unique_ptr<Places, Free> places_;
};

}  // namespace leaper::tb
