#include "tablebase/probe/storage.hpp"

namespace leaper::tb {

Storage::Caches& Storage::caches() {
  const std::scoped_lock lock(mutex_);
  if (!caches_) {
    caches_ = std::make_unique<Caches>(Caches{BlockCache<BandResults>(cache_bytes_ / 4 * 3),
                                              BlockCache<BandValues>(cache_bytes_ / 4)});
  }
  return *caches_;
}

std::shared_ptr<const TableFile> Storage::open(const std::filesystem::path& path) {
  std::shared_ptr<const TableFile> file;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(files_, [](const auto& entry) { return entry.second.expired(); });
    if (const auto known = files_.find(path); known != files_.end()) file = known->second.lock();
  }
  if (file && file->is_current()) return file;

  file = std::make_shared<const TableFile>(path);
  const std::scoped_lock lock(mutex_);
  files_[path] = file;
  return file;
}

}  // namespace leaper::tb
