#pragma once

#include <cstddef>
#include <memory>

#include "tablebase/index/layout.hpp"

namespace leaper::tb {

/// The solver's memory: equally long arrays of planes, taken from the system only as they are
/// written to. Fresh pages can cost as much as solving, so one store serves table after table.
class PlaneStore {
 public:
  /// Leaves the contents undefined. Throws std::bad_alloc.
  void arrange(int arrays, PlaneIndex planes);

  /// One plane before and after an array may be read too, and its contents ignored.
  Plane* operator[](int array) const { return memory_.get() + 1 + stride_ * array; }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(Plane* memory) const;
  };

  std::size_t stride_ = 0;
  std::unique_ptr<Plane, Unmap> memory_{nullptr, Unmap{0}};
};

}  // namespace leaper::tb
