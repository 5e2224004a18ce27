#pragma once

#include <chrono>
#include <cstddef>
#include <limits>

#include "engine/search/request.hpp"
#include "puzzles/limits.hpp"

namespace leaper {

inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;

/// What sessions may use. The defaults suit the machine's own user; a server lowers them.
struct Limits {
  /// A remote session is never offered, and cannot use, an option or a word that names a file.
  bool remote = false;

  /// The largest `Hash` and `Threads` of one session.
  std::size_t hash_megabytes = std::size_t{1} << 20;
  int threads = kMaxSearchThreads;

  /// Shared by all sessions. A search that finds them used up runs on one thread and one megabyte,
  /// so that no client can shut out another.
  std::size_t total_hash_megabytes = std::numeric_limits<std::size_t>::max();
  int total_threads = std::numeric_limits<int>::max();

  /// How far below a transport's threads commands and searches run, from 0 to 19.
  int niceness = 0;

  puzzles::Limits puzzles{};

  /// How many different rule sets keep their built-in tables while no session uses them.
  std::size_t table_sets = 4;

  std::chrono::milliseconds job_time{0};        ///< For a search or long command; 0 for no limit.
  std::chrono::milliseconds idle_hash_time{0};  ///< Until an idle session's hash is freed; 0 never.

  std::size_t queued_input_bytes = std::size_t{64} << 20;    ///< Reading pauses beyond this.
  std::size_t queued_output_bytes = std::size_t{256} << 10;  ///< Commands wait beyond this.
};

}  // namespace leaper
