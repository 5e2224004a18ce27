#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "tablebase/probe/storage.hpp"

namespace leaper::tb {

/// The files in one folder that serve one set of rules. Each is opened when it is first needed, and
/// given up for good at its first fault.
///
/// Only a call without a deadline touches storage itself. Others take what the system has cached,
/// or ask a reader thread and wait for it as long as they may.
class StoredTables : public std::enable_shared_from_this<StoredTables> {
 public:
  StoredTables(std::shared_ptr<Storage> storage, const Rules& rules,
               std::filesystem::path directory);

  /// Returns whether the folder was listed by the deadline.
  bool list(Deadline deadline);

  /// 0 until the folder is listed.
  int max_pieces() const { return max_pieces_.load(std::memory_order_acquire); }

  /// The game must be undecided.
  std::optional<Wdl> result(const Position& position, Deadline deadline);

  /// The position must be a loss. Files hold no other distances.
  std::optional<EndgameValue> loss(const Position& position, Deadline deadline);

  std::vector<FileProblem> problems(std::size_t skip) const;

 private:
  struct Slot {
    std::filesystem::path path;
    std::atomic<bool> usable = false;
    std::atomic<const TableFile*> file = nullptr;
    std::shared_ptr<const TableFile> owner;  ///< Set once, under the mutex.
  };

  struct Address {
    Slot* slot;
    Color mover;
    Cell cell;
  };

  void read_folder();
  std::optional<Address> locate(const Position& position, Deadline deadline);

  template <typename Look>
  auto fetch(const Address& address, Content content, Deadline deadline, Look look);

  /// Brings a block into the cache. Returns whether there is a point in looking for it again.
  bool request(const Address& address, Content content, Deadline deadline);
  bool load_if_at_hand(const Address& address);
  void load(const Address& address, Content content);
  const TableFile& open(Slot& slot);
  void give_up(Slot& slot, const FileProblem& problem);
  void note(const FileProblem& problem);

  std::shared_ptr<Storage> storage_;
  Rules rules_;
  std::filesystem::path directory_;

  // Written while the folder is listed, before max_pieces_.
  std::optional<Catalog> catalog_;
  std::vector<Slot> slots_;
  Storage::Caches* caches_ = nullptr;
  std::atomic<int> max_pieces_ = 0;
  std::atomic<bool> listed_ = false;

  mutable std::mutex mutex_;  ///< Never held while waiting for storage.
  std::shared_future<void> listing_;
  std::map<std::tuple<Slot*, Color, Content, PlaneIndex>, std::shared_future<void>> requests_;
  std::vector<FileProblem> problems_;
};

}  // namespace leaper::tb
