#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

#include "engine/search/report.hpp"

namespace leaper {

struct BenchResult {
  std::uint64_t nodes = 0;
  std::uint64_t nodes_per_second = 0;
};

/// Searches fixed positions with fixed options and no tables, so that the node count identifies
/// the search on any machine. Nothing if stopped.
std::optional<BenchResult> run_bench(
    const std::stop_token& stop = {},
    const std::function<void(std::string_view fen, const SearchResult&)>& on_position = {});

}  // namespace leaper
