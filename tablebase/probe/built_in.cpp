#include "tablebase/probe/built_in.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <thread>

#include "tablebase/solve/solver.hpp"

namespace leaper::tb {

BuiltInTables::BuiltInTables(const Rules& rules) : catalog_(rules, kBuiltInPieces) {
  PlaneStore store;
  PlaneValues values;
  for (const TableSpec& table : catalog_.tables()) {
    const Solution solution(rules, table, store);
    auto& sides = planes_.emplace_back();
    for (const Color mover : kColors) {
      std::vector<Bytes>& planes = sides[index_of(mover)];
      planes.resize(table.layout.plane_count());
      for (PlaneIndex plane = 0; plane < planes.size(); ++plane) {
        solution.read(mover, plane, values);
        std::ranges::transform(values.codes, planes[plane].begin(),
                               [](ValueCode code) { return static_cast<std::uint8_t>(code); });
      }
    }
  }
}

EndgameValue BuiltInTables::value_of(const Position& position) const {
  const Catalog::Entry& entry = catalog_.entry(Material::of(position));
  const TablePosition seen = entry.lineup.to_table(position);
  const Cell cell = catalog_.tables()[entry.table].layout.cell_of(seen.squares);
  return decode_value(planes_[entry.table][index_of(seen.side_to_move)][cell.plane][cell.offset()]);
}

std::optional<EndgameValue> BuiltInSlot::value_of(const Position& position) {
  thread_local const std::size_t thread = std::hash<std::thread::id>()(std::this_thread::get_id());
  Stripe& stripe = stripes_[thread % stripes_.size()];
  const std::scoped_lock lock(stripe.mutex);
  if (!stripe.tables) return std::nullopt;
  if (!probed_.load(std::memory_order_relaxed)) probed_.store(true, std::memory_order_relaxed);
  return stripe.tables->value_of(position);
}

void BuiltInSlot::hold(const std::shared_ptr<const BuiltInTables>& tables) {
  for (Stripe& stripe : stripes_) {
    const std::scoped_lock lock(stripe.mutex);
    stripe.tables = tables;
  }
}

struct BuiltInPool::State {
  std::size_t max_filled = 1;
  std::mutex mutex;
  std::map<unsigned long, std::shared_ptr<BuiltInSlot>> slots;  ///< By switches: 256 at most.
  std::list<std::shared_ptr<BuiltInSlot>> filled;               ///< Oldest first.

  /// Empties the oldest slot, but gives each that has been probed lately a second chance.
  void make_room() {
    const std::scoped_lock lock(mutex);
    if (filled.size() < max_filled) return;
    for (std::size_t i = 0; i < filled.size() && filled.front()->probed_.exchange(false); ++i) {
      filled.splice(filled.end(), filled, filled.begin());
    }
    filled.front()->hold(nullptr);
    filled.front()->solving_ = {};
    filled.pop_front();
  }

  void solve(const std::shared_ptr<BuiltInSlot>& slot) {
    make_room();
    slot->hold(std::make_shared<const BuiltInTables>(slot->rules_));
    const std::scoped_lock lock(mutex);
    filled.push_back(slot);
  }
};

BuiltInPool::BuiltInPool(int max_filled) : state_(std::make_shared<State>()) {
  state_->max_filled = std::max(max_filled, 1);
}

std::shared_ptr<BuiltInSlot> BuiltInPool::slot_for(const Rules& rules) {
  const std::scoped_lock lock(state_->mutex);
  std::shared_ptr<BuiltInSlot>& slot = state_->slots[rules.switches().to_ulong()];
  if (!slot) slot = std::make_shared<BuiltInSlot>(rules);
  return slot;
}

bool BuiltInPool::fill(const std::shared_ptr<BuiltInSlot>& slot, Deadline deadline) {
  std::unique_lock lock(state_->mutex);
  if (!slot->solving_.valid()) {
    slot->solving_ = solver_.run([pool = std::weak_ptr(state_), empty = std::weak_ptr(slot)] {
      if (const auto state = pool.lock()) state->solve(empty.lock());
    });
  }
  const std::shared_future<void> solving = slot->solving_;
  lock.unlock();
  if (!wait_for_task(solving, deadline)) return false;
  try {
    solving.get();
    return true;
  } catch (const std::exception&) {  // Out of memory or threads, for now.
    lock.lock();
    slot->solving_ = {};
    return false;
  }
}

}  // namespace leaper::tb
