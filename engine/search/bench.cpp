#include "engine/search/bench.hpp"

#include <array>

#include "engine/search/engine.hpp"
#include "engine/search/search_context.hpp"

namespace leaper {
namespace {

constexpr int kBenchDepth = 14;

constexpr auto kBenchPositions = std::to_array<std::string_view>({
    kStartFen,
    "1P5/c1e1CEp/W4D1/5R1/7/3w2l/3Tt2/2d2r1/5L1 b",
});

}  // namespace

std::optional<BenchResult> run_bench(
    const std::stop_token& stop,
    const std::function<void(std::string_view fen, const SearchResult&)>& on_position) {
  BenchResult total;
  std::chrono::steady_clock::duration time{};
  for (const std::string_view fen : kBenchPositions) {
    const SearchRequest request{.limits = {.depth = kBenchDepth}, .stop = stop};
    const SearchResult result = Engine().search(Game(Rules(), parse_fen(fen)), request);
    if (stop.stop_requested()) return std::nullopt;
    time += std::chrono::steady_clock::now() - request.start;
    total.nodes += result.info.nodes;
    if (on_position) on_position(fen, result);
  }
  total.nodes_per_second = nodes_per_second(total.nodes, time);
  return total;
}

}  // namespace leaper
