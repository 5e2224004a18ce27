#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

#include "puzzles/limits.hpp"

namespace leaper::puzzles {

struct Progress {
  std::string_view unit;  ///< What is being counted, such as "steps".
  std::int64_t done = 0;
  std::int64_t total = 0;  ///< At most: a walk may be trapped sooner.
};

/// Thrown by a puzzle that was asked to stop.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "the puzzle was stopped"; }
};

/// How a caller bounds, watches and stops a puzzle.
struct Control {
  Limits limits{};
  std::stop_token stop{};
  std::function<void(const Progress&)> on_progress{};  ///< Called many times a second.

  /// Reports progress, or throws Interrupted.
  void check(const Progress& progress) const;

  double memory_bytes() const { return static_cast<double>(limits.memory_megabytes) * (1 << 20); }

  /// In squares updated by vector code.
  double work() const { return static_cast<double>(limits.work) * 1e6; }
};

/// Throws std::invalid_argument, naming `what`, unless `value` is from `min` to `max`.
void require_range(std::string_view what, std::int64_t value, std::int64_t min, std::int64_t max);

}  // namespace leaper::puzzles
