#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "tablebase/file/folder.hpp"
#include "tablebase/probe/storage.hpp"

namespace leaper::tb {

/// The files in one folder that serve one set of rules. Each is opened when it is first needed, and
/// given up at its first fault, until the file is replaced.
///
/// Only a call without a deadline touches storage itself. Others take what the system has cached,
/// or ask a reader thread and wait for it as long as they may.
class StoredTables : public std::enable_shared_from_this<StoredTables> {
 public:
  StoredTables(std::shared_ptr<Storage> storage, const Rules& rules,
               std::filesystem::path directory);

  /// Returns whether the folder was listed by the deadline.
  bool list(Deadline deadline);

  /// Has the folder listed again, if it has changed.
  void refresh();

  /// 0 until the folder is listed.
  int max_pieces() const { return max_pieces_.load(std::memory_order_acquire); }

  /// The game must be undecided.
  std::optional<Wdl> result(const Position& position, Deadline deadline);

  /// The position must be a loss. Files hold no other distances.
  std::optional<EndgameValue> loss(const Position& position, Deadline deadline);

  std::vector<FileProblem> problems(std::size_t skip) const;
  std::optional<FileProblem> problem_with(Material material) const;

 private:
  struct Slot {
    std::atomic<bool> usable = false;
    std::atomic<const TableFile*> file = nullptr;

    // These are guarded by the mutex.
    std::filesystem::path path;
    std::optional<FileProblem> fault;
    std::filesystem::file_time_type written;  ///< Of the file that had the fault.
  };

  /// A slot for each table of up to some number of pieces.
  struct Shelf {
    Shelf(const Rules& rules, int pieces)
        : catalog(rules, pieces), slots(catalog.tables().size()) {}

    Catalog catalog;
    std::vector<Slot> slots;
  };

  struct Address {
    Slot* slot;
    Color mover;
    Cell cell;

    int band() const { return band_of(cell.row); }
  };

  void read_folder();
  bool has_folder_changed();
  void shelve(const Folder& folder);
  std::optional<Address> locate(const Position& position, Deadline deadline);

  template <typename Look>
  auto fetch(const Address& address, Content content, Deadline deadline, Look look);

  /// Brings a block into the cache. Returns whether there is a point in looking for it again.
  bool request(const Address& address, Content content, Deadline deadline);
  bool load_if_at_hand(const Address& address);
  /// Returns false if memory is short.
  bool load(const Address& address, Content content);
  BandResults load_results(const TableFile& file, const Address& address);
  void cache_results(const TableFile& file, const Address& address, const PlaneResults& results,
                     Bitboard rows);
  void load_distances(const TableFile& file, const Address& address);
  const TableFile& open(Slot& slot);
  void give_up(Slot& slot, const FileProblem& problem);
  void note(const FileProblem& problem);
  void note_lack_of_memory();

  std::shared_ptr<Storage> storage_;
  Rules rules_;
  std::filesystem::path directory_;

  // Only the listing writes these, and it writes max_pieces_ last. A shelf gives way to a larger
  // one, but stays alive for the threads that are using it.
  std::deque<Shelf> shelves_;
  std::optional<std::filesystem::file_time_type> folder_written_;
  Storage::Caches* caches_ = nullptr;
  std::atomic<Shelf*> shelf_ = nullptr;
  std::atomic<int> max_pieces_ = 0;
  std::atomic<bool> listed_ = false;

  mutable std::mutex mutex_;  ///< Never held while waiting for storage.
  std::shared_future<void> listing_;
  bool wants_listing_ = true;
  std::map<std::tuple<Slot*, Color, Content, PlaneIndex, int>, std::shared_future<void>> requests_;
  std::vector<std::shared_ptr<const TableFile>> open_files_;
  std::vector<FileProblem> problems_;
  std::optional<FileProblem> folder_fault_;  ///< Why the last listing failed.
};

}  // namespace leaper::tb
