#include "tablebase/solve/plane_store.hpp"

#include <sys/mman.h>

#include <new>

namespace leaper::tb {

void PlaneStore::arrange(int arrays, PlaneIndex planes) {
  stride_ = std::size_t{planes} + 1;
  const std::size_t bytes = (stride_ * arrays + 1) * sizeof(Plane);
  if (memory_ && bytes <= memory_.get_deleter().bytes) return;
  memory_.reset();
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  memory_ = {static_cast<Plane*>(memory), Unmap{bytes}};
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

void PlaneStore::Unmap::operator()(Plane* memory) const { munmap(memory, bytes); }

}  // namespace leaper::tb
