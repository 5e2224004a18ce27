#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace leaper {

/// A cache line, and the widest vector that the kernels load.
inline constexpr std::size_t kVectorAlignment = 64;

template <typename Element>
struct AlignedAllocator {
  using value_type = Element;

  AlignedAllocator() = default;
  template <typename Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  Element* allocate(std::size_t count) {
    return static_cast<Element*>(operator new(count * sizeof(Element),
                                              std::align_val_t{kVectorAlignment}));
  }
  void deallocate(Element* elements, std::size_t /*count*/) {
    operator delete(elements, std::align_val_t{kVectorAlignment});
  }

  bool operator==(const AlignedAllocator&) const = default;
};

template <typename Element>
using AlignedVector = std::vector<Element, AlignedAllocator<Element>>;

}  // namespace leaper
