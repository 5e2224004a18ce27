#include "engine/search/transposition_table.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <span>
#include <stdexcept>

#include "engine/support/memory.hpp"

namespace leaper {
namespace {

/// Zeroed pages that the system supplies when first touched, so a new table costs no time.
void* map_zeroed(std::size_t megabytes) {
  // For a library's user, whom no option stops: mmap may grant what the system later kills for.
  if (const std::uint64_t limit = memory_limit() >> 20; megabytes >= limit) {
    throw std::runtime_error(
        fmt::format("a hash table of {} MB does not fit in {} MB of memory", megabytes, limit));
  }
  void* memory =
      mmap(nullptr, megabytes << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw std::runtime_error(fmt::format("no memory for a hash table of {} MB", megabytes));
  }
  return memory;
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes)
    : bucket_count_((megabytes << 20) / sizeof(Bucket)),
      buckets_(static_cast<Bucket*>(map_zeroed(megabytes)), Unmap{megabytes << 20}) {}

void TranspositionTable::Unmap::operator()(Bucket* buckets) const { munmap(buckets, bytes); }

void TranspositionTable::use_huge_pages() {
#ifdef MADV_HUGEPAGE
  madvise(buckets_.get(), bucket_count_ * sizeof(Bucket), MADV_HUGEPAGE);
#endif
}

void TranspositionTable::touch_pages() {
  use_huge_pages();
  constexpr std::size_t kBucketsPerPage = 4096 / sizeof(Bucket);
  for (std::size_t i = 0; i < bucket_count_; i += kBucketsPerPage) {
    std::atomic_ref(buckets_.get()[i].slots[0].data).fetch_or(0, std::memory_order_relaxed);
  }
}

void TranspositionTable::start_search() {
  // When the count wraps, ancient entries would pass for this search's.
  if (++generation_ == 0) {
    *this = TranspositionTable(megabytes());
    generation_ = 1;
  }
}

int TranspositionTable::permille_full() const {
  int used = 0;
  for (Bucket& bucket : std::span(buckets_.get(), 500)) {
    for (Slot& slot : bucket.slots) {
      used += int{is_from_this_search(Entry(load(slot.data)))};
    }
  }
  return used;
}

}  // namespace leaper
