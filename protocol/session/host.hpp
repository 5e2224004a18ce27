#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "protocol/session/limits.hpp"
#include "protocol/session/options.hpp"

namespace leaper {

class Budget;
class SharedTables;

/// What the sessions of one process share: limits, first options, tables and threads.
class Host {
 public:
  /// Every session starts with `defaults`, cut down to the limits. They may name files even when
  /// the sessions are remote, since they come from whoever runs the program.
  explicit Host(const Limits& limits = {}, Options defaults = {});

  /// Waits for the work of abandoned sessions to stop.
  ~Host();
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  const Limits& limits() const { return limits_; }
  const Options& defaults() const { return defaults_; }

  SharedTables& tables();
  Budget& hash_budget();  ///< In megabytes.
  Budget& thread_budget();

  /// Held from seeing that memory is free until it is taken, so that no two count on the same.
  std::mutex& allocation_mutex();

  /// Starts `task` at once on a thread of its own, so that endless searches hold up nobody.
  void run(std::function<void()> task);

 private:
  struct Shared;

  Limits limits_;
  Options defaults_;
  std::unique_ptr<Shared> shared_;
};

}  // namespace leaper
