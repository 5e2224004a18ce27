#include "tablebase/probe/stored_tables.hpp"

#include "tablebase/file/folder.hpp"

namespace leaper::tb {
namespace {

/// While storage is stuck, a search would otherwise queue a request at every probe.
constexpr std::size_t kMostRequests = 1024;

std::uint64_t cache_key(const TableFile& file, Color mover, PlaneIndex plane) {
  return file.fingerprint() + 2 * std::uint64_t{plane} + index_of(mover);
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
  if (!listing_.valid()) {
    listing_ = storage_->readers().run([weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->read_folder();
    });
  }
  const std::shared_future<void> listing = listing_;
  lock.unlock();
  if (!wait_for_task(listing, deadline)) return false;
  listed_.store(true, std::memory_order_release);
  return true;
}

void StoredTables::read_folder() {
  try {
    const Folder folder(directory_);
    for (const std::filesystem::path& file : folder.files()) {
      if (!id_in_name(file)) note({file, FileProblem::Cause::foreign, "no table has such a name"});
    }
    if (folder.most_pieces() <= kBuiltInPieces) return;

    catalog_.emplace(rules_, folder.most_pieces());
    slots_ = std::vector<Slot>(catalog_->tables().size());
    caches_ = &storage_->caches();
    int most = 0;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const TableSpec& table = catalog_->tables()[i];
      if (!folder.has(table)) continue;
      slots_[i].path = folder.path_of(table);
      slots_[i].usable = true;
      most = table.piece_count();
    }
    max_pieces_.store(most, std::memory_order_release);
  } catch (const FileError& error) {
    note(error.problem());
  }
}

std::optional<StoredTables::Address> StoredTables::locate(const Position& position,
                                                          Deadline deadline) {
  const int pieces = position.piece_count();
  if (pieces > kMaxPieces) return std::nullopt;
  if (pieces > max_pieces() && (!list(deadline) || pieces > max_pieces())) return std::nullopt;
  const Catalog::Entry& entry = catalog_->entry(Material::of(position));
  const TablePosition seen = entry.lineup.to_table(position);
  return Address{&slots_[entry.table], seen.side_to_move,
                 catalog_->tables()[entry.table].layout.cell_of(seen.squares)};
}

/// `look(key)` searches the cache. Another thread may push the block out before it is read.
template <typename Look>
auto StoredTables::fetch(const Address& address, Content content, Deadline deadline, Look look) {
  decltype(look(0)) found;
  for (int tries = 0; address.slot->usable.load(std::memory_order_relaxed); ++tries) {
    if (const TableFile* file = address.slot->file.load(std::memory_order_acquire)) {
      found = look(cache_key(*file, address.mover, address.cell.plane));
    }
    if (found || (tries > 0 && has_passed(deadline)) || !request(address, content, deadline)) break;
  }
  return found;
}

std::optional<Wdl> StoredTables::result(const Position& position, Deadline deadline) {
  const std::optional<Address> address = locate(position, deadline);
  if (!address) return std::nullopt;
  return fetch(*address, Content::results, deadline, [&](std::uint64_t key) {
    for (const PlaneResults& place : caches_->results.places_for(key)) {
      __builtin_prefetch(&place.wins[address->cell.row]);
      __builtin_prefetch(&place.losses[address->cell.row]);
    }
    return caches_->results.find(
        key, [&](const PlaneResults& plane) { return plane.at(address->cell); });
  });
}

std::optional<EndgameValue> StoredTables::loss(const Position& position, Deadline deadline) {
  const std::optional<Address> address = locate(position, deadline);
  if (!address) return std::nullopt;
  return fetch(*address, Content::distances, deadline, [&](std::uint64_t key) {
    return caches_->losses.find(key, [&](const PlaneValues& plane) {
      return decode_value(plane.codes[address->cell.offset()]);
    });
  });
}

bool StoredTables::request(const Address& address, Content content, Deadline deadline) {
  if (deadline == kNoDeadline) {
    load(address, content);
    return true;
  }
  if (content == Content::results && load_if_at_hand(address)) return true;

  std::unique_lock lock(mutex_);
  const std::tuple key(address.slot, address.mover, content, address.cell.plane);
  if (!requests_.contains(key) && requests_.size() >= kMostRequests) return false;
  std::shared_future<void>& pending = requests_[key];
  if (!pending.valid() || wait_for_task(pending, kNoWaiting)) {
    pending = storage_->readers().run([weak = weak_from_this(), address, content, key] {
      const auto self = weak.lock();
      if (!self) return;
      self->load(address, content);
      const std::scoped_lock done(self->mutex_);
      self->requests_.erase(key);
    });
  }
  const std::shared_future<void> reading = pending;
  lock.unlock();
  return wait_for_task(reading, deadline);
}

bool StoredTables::load_if_at_hand(const Address& address) {
  const TableFile* file = address.slot->file.load(std::memory_order_acquire);
  try {
    PlaneResults results;
    if (!file || !file->try_read_results(address.mover, address.cell.plane, results)) return false;
    caches_->results.insert(cache_key(*file, address.mover, address.cell.plane), results);
  } catch (const FileError& error) {
    give_up(*address.slot, error.problem());
  }
  return true;
}

void StoredTables::load(const Address& address, Content content) {
  try {
    const TableFile& file = open(*address.slot);
    if (content == Content::results) {
      PlaneResults results;
      file.read_results(address.mover, address.cell.plane, results);
      caches_->results.insert(cache_key(file, address.mover, address.cell.plane), results);
      return;
    }
    const auto [first, planes] = file.read_distances(address.mover, address.cell.plane);
    // The plane that was asked for goes in last, so that its neighbours cannot push it out.
    for (std::size_t i = 1; i <= planes.size(); ++i) {
      const auto place = static_cast<PlaneIndex>((address.cell.plane - first + i) % planes.size());
      caches_->losses.insert(cache_key(file, address.mover, first + place), planes[place].values);
    }
  } catch (const FileError& error) {
    give_up(*address.slot, error.problem());
  }
}

const TableFile& StoredTables::open(Slot& slot) {
  if (const TableFile* file = slot.file.load(std::memory_order_acquire)) return *file;
  const std::shared_ptr<const TableFile> file = storage_->open(slot.path);
  const std::scoped_lock lock(mutex_);
  if (!slot.owner) slot.owner = file;
  slot.file.store(slot.owner.get(), std::memory_order_release);
  return *slot.owner;
}

void StoredTables::give_up(Slot& slot, const FileProblem& problem) {
  // Under the lock, so that whoever finds the file unusable also finds the reason.
  const std::scoped_lock lock(mutex_);
  if (slot.usable.exchange(false)) problems_.push_back(problem);
}

void StoredTables::note(const FileProblem& problem) {
  const std::scoped_lock lock(mutex_);
  problems_.push_back(problem);
}

std::vector<FileProblem> StoredTables::problems(std::size_t skip) const {
  const std::scoped_lock lock(mutex_);
  const auto first = static_cast<std::ptrdiff_t>(std::min(skip, problems_.size()));
  return {problems_.begin() + first, problems_.end()};
}

}  // namespace leaper::tb
