#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "tablebase/file/table_file.hpp"
#include "tablebase/probe/background.hpp"
#include "tablebase/probe/block_cache.hpp"

namespace leaper::tb {

/// What all the probers of a process share of the files: their descriptors, their decoded blocks,
/// and the threads that wait for storage so that a search need not.
class Storage {
 public:
  struct Caches {
    BlockCache<BandResults> results;
    BlockCache<BandValues> losses;
  };

  explicit Storage(std::size_t cache_bytes) : cache_bytes_(cache_bytes) {}

  Background& readers() { return readers_; }

  /// Made at the first call, so that a process without files pays nothing.
  Caches& caches();

  /// May wait for storage. Throws FileError.
  std::shared_ptr<const TableFile> open(const std::filesystem::path& path);

 private:
  std::size_t cache_bytes_;
  /// One is kept, since the folder is looked at again before every search.
  Background readers_{4, 1};

  std::mutex mutex_;  ///< Never held while waiting for storage.
  std::unique_ptr<Caches> caches_;
  std::map<std::filesystem::path, std::weak_ptr<const TableFile>> files_;
};

}  // namespace leaper::tb
