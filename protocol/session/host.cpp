#include "protocol/session/host.hpp"

#include <algorithm>

#include "engine/support/memory.hpp"
#include "protocol/session/budget.hpp"
#include "protocol/session/tables.hpp"
#include "protocol/session/workers.hpp"

namespace leaper {

struct Host::Shared {
  explicit Shared(const Limits& limits)
      : tables(limits),
        // All sessions together may take no more than one could with the process to itself.
        hash(std::min(limits.total_hash_megabytes, largest_hash({}))),
        threads(limits.total_threads),
        // A crowd's stacks must leave room for its searches.
        workers(limits.niceness, limits.remote ? memory_limit() / 4 : 0) {}

  SharedTables tables;
  std::mutex allocation_mutex;
  Budget hash;
  Budget threads;
  Workers workers;
};

Host::Host(const Limits& limits, Options defaults)
    : limits_(limits), defaults_(std::move(defaults)), shared_(std::make_unique<Shared>(limits)) {
  SearchOptions& search = defaults_.search;
  search.hash_megabytes = std::min(search.hash_megabytes, largest_hash(limits));
  search.threads = std::min(search.threads, most_threads(limits));
}

Host::~Host() { shared_->workers.finish(); }

SharedTables& Host::tables() { return shared_->tables; }
Budget& Host::hash_budget() { return shared_->hash; }
Budget& Host::thread_budget() { return shared_->threads; }
std::mutex& Host::allocation_mutex() { return shared_->allocation_mutex; }

void Host::run(std::function<void()> task) { shared_->workers.run(std::move(task)); }

}  // namespace leaper
