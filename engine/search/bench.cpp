#include "engine/search/bench.hpp"

#include <array>

#include "engine/search/engine.hpp"
#include "engine/search/search_context.hpp"

namespace leaper {
namespace {

constexpr int kBenchDepth = 20;

/// The start, and middle games from self-play.
constexpr auto kBenchPositions = std::to_array<std::string_view>({
    kStartFen,
    "7/1dl3c/2p1w2/1r4e/3P3/7/1C3t1/EWT2DR/5L1 b",
    "7/1pd2c1/r1lwte1/7/7/6R/1ETWL2/1C2P2/6D b",
    "6c/1l1p1e1/1dT1Lt1/r6/7/5R1/1E1P3/1C5/2W3D b",
    "d5c/2p1we1/2ltL2/5R1/7/r2W3/2T4/1E2P2/1C4D b",
    "2d2c1/2Tpw2/r2l1L1/3W3/7/7/2E3e/1C2P2/7 b",
    "6L/4e2/2l4/T6/7/6t/3E3/7/1C3D1 b",
    "5L1/r1d1c2/7/7/p6/3e3/2E1lW1/2T1R2/1C4D b",
    "7/1d1ew2/2lt3/4R2/3p2L/r2W2c/1E1P3/2T4/1C4D b",
    "7/4t1c/3pwe1/7/3P1R1/7/2rL3/2TE1W1/1l4D b",
    "1p2c2/4L2/3ew2/7/d6/7/3P3/1E4R/l5D b",
    "4c2/2d4/4e2/7/3w3/2r4/1lTWL2/2E2D1/C6 b",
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
