#include "tablebase/study/export.hpp"

#include <fmt/format.h>

#include "engine/board/notation.hpp"
#include "engine/support/parallel.hpp"
#include "tablebase/study/statistics.hpp"

namespace leaper::tb {
namespace {

template <typename Source>
std::string csv_rows(const Collection& collection, const Source& source, Material material,
                     Color mover, PlaneIndex plane) {
  const Layout& layout = collection.catalog().table(material).layout;
  const Lineup& lineup = collection.catalog().entry(material).lineup;
  std::string rows;
  const auto add_row = [&](Cell /*cell*/, const Position& position) {
    const auto [move, value] = look_ahead(collection.rules(), position, source);
    fmt::format_to(std::back_inserter(rows), "{},{},{},{}\n", to_fen(position), name_of(value.wdl),
                   value.plies, move ? to_string(move) : "");
  };
  for (int image = 0; image < layout.weight(plane); ++image) {
    for_each_position(layout, {lineup, image == 1}, lineup.table_color(mover), plane, add_row);
  }
  return rows;
}

template <typename Source>
void write_csv(const Collection& collection, const Source& source, Material material, int threads,
               const std::function<void(std::string_view)>& write) {
  write("fen,result,plies,best_move\n");
  const PlaneIndex planes = collection.catalog().table(material).layout.plane_count();
  const auto batch = static_cast<PlaneIndex>(8 * threads);
  for (const Color mover : kColors) {
    for (PlaneIndex first = 0; first < planes; first += batch) {
      std::vector<std::string> parts(std::min(batch, planes - first));
      parallel_for(threads, parts.size(), [&](std::size_t i) {
        parts[i] = csv_rows(collection, source, material, mover, first + PlaneIndex(i));
      });
      for (const std::string& part : parts) write(part);
    }
  }
}

}  // namespace

void export_csv(const Collection& collection, Material material, int threads,
                const std::function<void(std::string_view)>& write) {
  if (material.piece_count() <= kBuiltInPieces) {
    write_csv(collection, collection, material, threads, write);
  } else {
    const LoadedTable table(collection, collection.catalog().table(material), threads);
    write_csv(collection, table, material, threads, write);
  }
}

}  // namespace leaper::tb
