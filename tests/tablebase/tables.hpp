#pragma once

#include <fmt/format.h>

#include <random>

#include "engine/board/notation.hpp"
#include "tablebase/generate/generate.hpp"
#include "tablebase/study/statistics.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {

/// Generates a material's table with all that it leads to, and returns its file.
inline std::filesystem::path make_table(const Rules& rules, std::string_view name,
                                        const std::filesystem::path& directory, int threads = 1) {
  const tb::Material material = tb::parse_material(name);
  const tb::Catalog catalog(rules, material.piece_count());
  const tb::Plan plan =
      tb::make_plan(catalog, catalog.closure(catalog.entry(material).table), directory);
  tb::generate(plan, {.threads = threads}, [](const tb::Progress&) {});
  return tb::Folder(directory).path_of(catalog.table(material));
}

/// An undecided position.
inline Position random_placement(tb::Material material, std::mt19937_64& random) {
  Position position;
  for (const Piece piece : material.pieces()) {
    const Bitboard free = habitat_of(piece) & ~kDens & ~position.occupied();
    Square square = Square::none;
    while (!contains(free, square)) square = kSquares[random() % kSquareCount];
    position.put(piece, square);
  }
  position.set_side_to_move(kColors[random() % 2]);
  return position;
}

/// Such as "win 13", "draw" or "unknown".
inline std::string value_text(std::optional<EndgameValue> value) {
  if (!value) return "unknown";
  if (value->wdl == Wdl::draw) return "draw";
  return fmt::format("{} {}", tb::name_of(value->wdl), value->plies);
}

inline std::string probe_text(const tb::Prober& prober, std::string_view fen) {
  return value_text(prober.probe_value(parse_fen(fen).position, tb::kNoDeadline));
}

inline void flip_byte(const std::filesystem::path& file, std::size_t offset) {
  std::string bytes = read_file(file);
  bytes.at(offset) ^= 0x10;
  write_file(file, bytes);
}

}  // namespace leaper::testing
