#pragma once

// Training data on disk. docs/training.md has the layout.

#include <compare>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/training/scored_game.hpp"

namespace leaper::training {

/// Which games these are. The same id gives the same games, which is how a run resumes.
struct BatchId {
  std::uint64_t recipe = 0;  ///< A digest of the seed and all else that shapes the games.
  std::uint64_t number = 0;

  auto operator<=>(const BatchId&) const = default;
};

struct Batch {
  BatchId id;
  std::vector<ScoredGame> games{};

  bool operator==(const Batch&) const = default;
};

/// A file is this header and then any number of batches.
std::string game_file_header();
std::string encode_batch(const Batch& batch);

/// Visits each batch in order of their ids, and returns how many of the bytes are whole: a run
/// that was killed may have left part of a last batch. Throws Malformed for any other fault.
std::size_t read_batches(std::string_view file, const std::function<void(const Batch&)>& visit);

/// The same for a file by name. Throws std::runtime_error, which names it.
std::size_t read_game_file(const std::string& path, const std::function<void(const Batch&)>& visit);

}  // namespace leaper::training
