#pragma once

// The tables of two and three pieces, which are solved in memory.

#include <atomic>
#include <mutex>
#include <vector>

#include "tablebase/index/catalog.hpp"
#include "tablebase/probe/background.hpp"

namespace leaper::tb {

class BuiltInTables {
 public:
  explicit BuiltInTables(const Rules& rules);

  /// The game must be undecided, with at most kBuiltInPieces pieces.
  EndgameValue value_of(const Position& position) const;

 private:
  /// A ValueCode a byte: no switch brings three pieces near 255 plies.
  using Bytes = std::array<std::uint8_t, kPlaneCells>;

  Catalog catalog_;
  std::vector<std::array<std::vector<Bytes>, 2>> planes_;  ///< By table, side to move and plane.
};

/// The built-in tables for one set of rules, which can be taken away while threads probe them.
class BuiltInSlot {
 public:
  explicit BuiltInSlot(const Rules& rules) : rules_(rules) {}

  /// Nothing while the tables are away.
  std::optional<EndgameValue> value_of(const Position& position);

 private:
  friend class BuiltInPool;

  /// Threads take different locks, so as not to fight over one cache line at every probe.
  struct alignas(64) Stripe {
    std::mutex mutex;
    std::shared_ptr<const BuiltInTables> tables;
  };

  void hold(const std::shared_ptr<const BuiltInTables>& tables);

  Rules rules_;
  std::array<Stripe, 16> stripes_;
  std::atomic<bool> probed_ = false;  ///< Since the pool last looked for a slot to empty.
  std::shared_future<void> solving_;  ///< Guarded by the pool. Invalid once the tables are away.
};

/// Keeps a bounded number of slots filled.
class BuiltInPool {
 public:
  explicit BuiltInPool(int max_filled);

  std::shared_ptr<BuiltInSlot> slot_for(const Rules& rules);

  /// Has the slot filled, unless it is. Returns whether that was done by the deadline.
  bool fill(const std::shared_ptr<BuiltInSlot>& slot, Deadline deadline);

 private:
  struct State;

  std::shared_ptr<State> state_;
  Background solver_{1};
};

}  // namespace leaper::tb
