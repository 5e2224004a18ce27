#include "tablebase/probe/stored_tables.hpp"

#include <algorithm>
#include <new>

namespace leaper::tb {
namespace {

/// While storage is stuck, a search would otherwise queue a request at every probe.
constexpr std::size_t kMostRequests = 1024;

std::uint64_t cache_key(const TableFile& file, Color mover, PlaneIndex plane, int band) {
  return file.fingerprint() + 2 * (std::uint64_t{plane} * kBandsPerPlane + band) + index_of(mover);
}

/// Caches the bands of a plane that have any of the rows. `last` goes in last, so that its
/// neighbours cannot push it out.
template <typename Band, typename Whole, typename KeyOf>
void cache_bands(BlockCache<Band>& cache, const Whole& plane, Bitboard rows, int last,
                 KeyOf key_of) {
  for (int i = 1; i <= kBandsPerPlane; ++i) {
    const int band = (last + i) % kBandsPerPlane;
    if (rows & rows_of_band(band)) cache.insert(key_of(band), Band::of(plane, band));
  }
}

std::filesystem::file_time_type time_written(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::last_write_time(path, missing);
}

}  // namespace

StoredTables::StoredTables(std::shared_ptr<Storage> storage, const Rules& rules,
                           std::filesystem::path directory)
    : storage_(std::move(storage)),
      rules_(rules),
      directory_(std::move(directory)),
      listed_(directory_.empty()) {}

bool StoredTables::list(Deadline deadline) {
  if (listed_.load(std::memory_order_acquire)) return true;
  std::unique_lock lock(mutex_);
  if (std::exchange(wants_listing_, false)) {
    listing_ = storage_->readers().run([weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->read_folder();
    });
  }
  const std::shared_future<void> listing = listing_;
  lock.unlock();
  if (!wait_for_task(listing, deadline)) return false;
  if (has_failed(listing)) note_lack_of_memory();
  lock.lock();
  listed_.store(!wants_listing_ && wait_for_task(listing_, kNoWaiting), std::memory_order_release);
  return true;
}

void StoredTables::refresh() {
  if (directory_.empty()) return;
  {
    const std::scoped_lock lock(mutex_);
    // While storage is stuck, further listings would only pile up.
    if (listing_.valid() && !wait_for_task(listing_, kNoWaiting)) return;
    wants_listing_ = true;
    listed_ = false;
    folder_fault_.reset();
  }
  list(kNoWaiting);
}

void StoredTables::read_folder() {
  if (!has_folder_changed()) return;
  try {
    const Folder folder(directory_);
    for (const std::filesystem::path& file : folder.files()) {
      if (!id_in_name(file)) note({file, FileProblem::Cause::foreign, "no table has such a name"});
    }
    if (folder.most_pieces() > kBuiltInPieces) shelve(folder);
  } catch (const FileError& error) {
    folder_written_.reset();
    note(error.problem());
    const std::scoped_lock lock(mutex_);
    folder_fault_ = error.problem();
  } catch (const std::bad_alloc&) {
    folder_written_.reset();
    throw;
  }
}

bool StoredTables::has_folder_changed() {
  const auto written = time_written(directory_);
  if (written == folder_written_) return false;
  // File systems keep coarse times, so a fresh one may stay the same through a further change.
  constexpr std::chrono::seconds kCoarsestTime{3};
  const bool is_fresh = written > std::filesystem::file_time_type::clock::now() - kCoarsestTime;
  folder_written_ = is_fresh ? std::nullopt : std::optional(written);
  return true;
}

void StoredTables::shelve(const Folder& folder) {
  if (caches_ == nullptr) caches_ = &storage_->caches();
  if (shelves_.empty() || shelves_.back().catalog.max_pieces() < folder.most_pieces()) {
    shelves_.emplace_back(rules_, folder.most_pieces());
  }
  Shelf& shelf = shelves_.back();
  int most = max_pieces();
  for (std::size_t i = 0; i < shelf.slots.size(); ++i) {
    const TableSpec& table = shelf.catalog.tables()[i];
    Slot& slot = shelf.slots[i];
    if (slot.usable || !folder.has(table)) continue;
    const auto written = time_written(folder.path_of(table));
    const std::scoped_lock lock(mutex_);
    if (slot.fault && written == slot.written) continue;
    slot.path = folder.path_of(table);
    slot.written = written;
    slot.fault.reset();
    slot.file = nullptr;
    slot.usable = true;
    most = std::max(most, table.piece_count());
  }
  shelf_.store(&shelf, std::memory_order_release);
  max_pieces_.store(most, std::memory_order_release);
}

std::optional<StoredTables::Address> StoredTables::locate(const Position& position,
                                                          Deadline deadline) {
  const int pieces = position.piece_count();
  if (pieces > kMaxPieces) return std::nullopt;
  if (pieces > max_pieces() && (!list(deadline) || pieces > max_pieces())) return std::nullopt;
  Shelf& shelf = *shelf_.load(std::memory_order_acquire);
  const Catalog::Entry& entry = shelf.catalog.entry(Material::of(position));
  Slot& slot = shelf.slots[entry.table];
  if (!slot.usable.load(std::memory_order_relaxed)) {
    // A listing under way may yet find the table, here or on a larger shelf.
    if (!list(deadline)) return std::nullopt;
    if (shelf_ != &shelf) return locate(position, deadline);
  }
  const TablePosition seen = entry.lineup.to_table(position);
  return Address{&slot, seen.side_to_move,
                 shelf.catalog.tables()[entry.table].layout.cell_of(seen.squares)};
}

/// `look(key)` searches the cache. Another thread may push the block out before it is read.
template <typename Look>
auto StoredTables::fetch(const Address& address, Content content, Deadline deadline, Look look) {
  decltype(look(0)) found;
  for (int tries = 0; address.slot->usable.load(std::memory_order_relaxed); ++tries) {
    if (const TableFile* file = address.slot->file.load(std::memory_order_acquire)) {
      found = look(cache_key(*file, address.mover, address.cell.plane, address.band()));
    }
    if (found || (tries > 0 && has_passed(deadline)) || !request(address, content, deadline)) break;
  }
  return found;
}

std::optional<Wdl> StoredTables::result(const Position& position, Deadline deadline) {
  const std::optional<Address> address = locate(position, deadline);
  if (!address) return std::nullopt;
  return fetch(*address, Content::results, deadline, [&](std::uint64_t key) {
    for (const BandResults& place : caches_->results.places_for(key)) {
      __builtin_prefetch(&place[address->cell.row]);
    }
    return caches_->results.find(key,
                                 [&](const BandResults& band) { return band.at(address->cell); });
  });
}

std::optional<EndgameValue> StoredTables::loss(const Position& position, Deadline deadline) {
  const std::optional<Address> address = locate(position, deadline);
  if (!address) return std::nullopt;
  return fetch(*address, Content::distances, deadline, [&](std::uint64_t key) {
    return caches_->losses.find(key,
                                [&](const BandValues& band) { return band.at(address->cell); });
  });
}

bool StoredTables::request(const Address& address, Content content, Deadline deadline) {
  if (deadline == kNoDeadline) {
    return load(address, content);
  }
  if (content == Content::results && load_if_at_hand(address)) return true;

  std::unique_lock lock(mutex_);
  const std::tuple key(address.slot, address.mover, content, address.cell.plane, address.band());
  if (!requests_.contains(key) && requests_.size() >= kMostRequests) return false;
  std::shared_future<void>& pending = requests_[key];
  if (!pending.valid() || wait_for_task(pending, kNoWaiting)) {
    pending = storage_->readers().run([weak = weak_from_this(), address, content, key] {
      const auto self = weak.lock();
      if (!self) return;
      const bool was_loaded = self->load(address, content);
      const std::scoped_lock done(self->mutex_);
      self->requests_.erase(key);
      if (!was_loaded) throw std::bad_alloc();
    });
  }
  const std::shared_future<void> reading = pending;
  lock.unlock();
  if (!wait_for_task(reading, deadline)) return false;
  if (!has_failed(reading)) return true;
  note_lack_of_memory();
  return false;
}

bool StoredTables::load_if_at_hand(const Address& address) {
  const TableFile* file = address.slot->file.load(std::memory_order_acquire);
  try {
    PlaneResults results;
    const Bitboard rows =
        file ? file->try_read_results_near(address.mover, address.cell, results) : 0;
    if (rows == 0) return false;
    cache_results(*file, address, results, rows);
  } catch (const FileError& error) {
    give_up(*address.slot, error.problem());
  }
  return true;
}

bool StoredTables::load(const Address& address, Content content) {
  try {
    const TableFile& file = open(*address.slot);
    if (content == Content::results) {
      load_results(file, address);
    } else {
      load_distances(file, address);
    }
  } catch (const FileError& error) {
    give_up(*address.slot, error.problem());
  } catch (const std::bad_alloc&) {
    note_lack_of_memory();
    return false;
  }
  return true;
}

BandResults StoredTables::load_results(const TableFile& file, const Address& address) {
  PlaneResults results;
  const Bitboard rows = file.read_results_near(address.mover, address.cell, results);
  cache_results(file, address, results, rows);
  return BandResults::of(results, address.band());
}

void StoredTables::cache_results(const TableFile& file, const Address& address,
                                 const PlaneResults& results, Bitboard rows) {
  cache_bands(caches_->results, results, rows, address.band(),
              [&](int band) { return cache_key(file, address.mover, address.cell.plane, band); });
}

void StoredTables::load_distances(const TableFile& file, const Address& address) {
  const std::uint64_t key = cache_key(file, address.mover, address.cell.plane, address.band());
  const auto cached = caches_->results.find(key, [](const BandResults& band) { return band; });
  const TableFile::LossBlock block = file.read_distances_near(
      address.mover, address.cell, cached ? *cached : load_results(file, address));
  // The plane that was asked for goes in last.
  const auto count = static_cast<PlaneIndex>(block.planes.size());
  for (PlaneIndex i = 1; i <= count; ++i) {
    const PlaneIndex place = (address.cell.plane - block.first_plane + i) % count;
    const LossPlane& plane = block.planes[place];
    cache_bands(caches_->losses, plane.values, plane.rows, address.band(), [&](int band) {
      return cache_key(file, address.mover, block.first_plane + place, band);
    });
  }
}

const TableFile& StoredTables::open(Slot& slot) {
  if (const TableFile* file = slot.file.load(std::memory_order_acquire)) return *file;
  std::unique_lock lock(mutex_);
  const std::filesystem::path path = slot.path;
  lock.unlock();
  const std::shared_ptr<const TableFile> file = storage_->open(path);
  lock.lock();
  if (slot.file == nullptr) slot.file = open_files_.emplace_back(file).get();
  return *slot.file;
}

void StoredTables::give_up(Slot& slot, const FileProblem& problem) {
  // Under the lock, so that whoever finds the file unusable also finds the reason.
  const std::scoped_lock lock(mutex_);
  if (!slot.usable.exchange(false)) return;
  slot.fault = problem;
  problems_.push_back(problem);
}

void StoredTables::note(const FileProblem& problem) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::find(problems_, problem) == problems_.end()) problems_.push_back(problem);
}

void StoredTables::note_lack_of_memory() {
  const FileProblem problem{directory_, FileProblem::Cause::unreadable,
                            "there is too little memory to read tables; `ulimit -v unlimited`, or "
                            "a smaller Hash, makes room"};
  note(problem);
  const std::scoped_lock lock(mutex_);
  folder_fault_ = problem;
}

std::optional<FileProblem> StoredTables::problem_with(Material material) const {
  if (material.piece_count() > kMaxPieces) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  if (!listed_ && (wants_listing_ || !wait_for_task(listing_, kNoWaiting))) return std::nullopt;
  if (folder_fault_) return folder_fault_;
  const Shelf* shelf = shelf_;
  if (shelf != nullptr && material.piece_count() <= shelf->catalog.max_pieces()) {
    const Slot& slot = shelf->slots[shelf->catalog.entry(material).table];
    if (slot.usable || slot.fault) return slot.fault;
  }
  return FileProblem{to_string(material), FileProblem::Cause::missing, ""};
}

std::vector<FileProblem> StoredTables::problems(std::size_t skip) const {
  const std::scoped_lock lock(mutex_);
  const auto first = static_cast<std::ptrdiff_t>(std::min(skip, problems_.size()));
  return {problems_.begin() + first, problems_.end()};
}

}  // namespace leaper::tb
