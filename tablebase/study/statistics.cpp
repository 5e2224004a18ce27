#include "tablebase/study/statistics.hpp"

#include <map>

#include "tablebase/solve/solver.hpp"

namespace leaper::tb {
namespace {

std::uint64_t sum_every_other(std::span<const std::uint64_t> counts, std::size_t first) {
  std::uint64_t sum = 0;
  for (std::size_t i = first; i < counts.size(); i += 2) sum += counts[i];
  return sum;
}

int plies_of_longest_win(const SideSummary& summary) {
  auto plies = static_cast<int>(summary.by_plies.size()) - 1;
  while (plies > 0 && (plies % 2 == 0 || summary.by_plies[plies] == 0)) --plies;
  return plies;
}

Summary summary_of(const Collection& collection, const TableSpec& table) {
  if (table.piece_count() > kBuiltInPieces) {
    return TableFile(collection.folder().path_of(table)).header().summary;
  }
  PlaneStore store;
  return Solution(collection.rules(), table, store).summary();
}

}  // namespace

std::string_view name_of(Wdl wdl) {
  if (wdl == Wdl::draw) return "draw";
  return wdl == Wdl::win ? "win" : "loss";
}

void Split::add(const SideSummary& summary) {
  positions += summary.positions;
  stalemates += summary.stalemates;
  by_plies.resize(std::max(by_plies.size(), summary.by_plies.size()));
  for (std::size_t i = 0; i < summary.by_plies.size(); ++i) by_plies[i] += summary.by_plies[i];
}

std::uint64_t Split::wins() const { return sum_every_other(by_plies, 1); }
std::uint64_t Split::losses() const { return sum_every_other(by_plies, 0); }

Statistics statistics_of(const Collection& collection, std::span<const Material> materials) {
  Statistics statistics;
  std::map<int, Summary> summaries;
  for (const Material material : materials) {
    const auto& [lineup, index] = collection.catalog().entry(material);
    const TableSpec& table = collection.catalog().tables()[index];
    if (!summaries.contains(index)) summaries[index] = summary_of(collection, table);

    for (const Color real : kColors) {
      const Color mover = lineup.table_color(real);
      const SideSummary& side = summaries[index][index_of(mover)];
      statistics.to_move[index_of(real)].add(side);
      const int plies = plies_of_longest_win(side);
      std::optional<LongestWin>& longest = statistics.longest_win;
      if (side.longest_win && (!longest || plies > longest->plies)) {
        longest = {lineup.from_table({table.layout.placement_of(*side.longest_win), mover}), plies};
      }
    }
  }
  return statistics;
}

std::vector<Move> best_line(const Collection& collection, Position position) {
  std::vector<Move> line;
  for (int plies = collection.value_of(position).plies; plies > 0; --plies) {
    const Move move = look_ahead(collection.rules(), position, collection).move;
    if (!move) break;
    line.push_back(move);
    position.play(move);
  }
  return line;
}

}  // namespace leaper::tb
