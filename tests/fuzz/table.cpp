// Edits to a table file, as they leave it and with its lengths and checksums repaired.

#include <random>

#include "protocol/api/leaper.hpp"
#include "tablebase/file/folder.hpp"
#include "tablebase/file/table_file.hpp"
#include "tests/fuzz/edits.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/tablebase/tables.hpp"

namespace leaper::testing {
namespace {

constexpr std::string_view kSampleTable = "RvCE-b8005bd8b63a.ltb";

struct NamedTable {
  std::string name;
  std::string bytes;
};

/// The sample has three pieces, but only a table of four is probed from its file. So a header that
/// has been edited to name four gets their signature, and each page as often as they need it.
std::string grow_to_fit(tb::Header& header, std::vector<std::string_view>& pages) {
  const tb::Material material = header.material;
  if (material.piece_count() != 4 || material.animals[0] == 0 || material.animals[1] == 0) {
    return std::string(kSampleTable);
  }
  const auto [lineup, signature] = classify(Rules(header.switches), material);
  const tb::TableSpec table{material, lineup, signature, tb::id_of(signature), tb::Layout(lineup)};
  header.signature = signature;
  for (tb::SideSummary& side : header.summary) side.longest_win.reset();
  std::vector<std::string_view> repeated;
  for (const std::string_view page : pages) {
    repeated.insert(repeated.end(), pages_per_section(table.layout), page);
  }
  pages = repeated;
  return file_name(table);
}

NamedTable repaired_table(tb::Header header, std::string_view body) {
  std::vector<std::string_view> pages;
  for (const tb::PageEntry& entry : header.pages) {
    pages.push_back(body.substr(0, entry.bytes));
    body.remove_prefix(pages.back().size());
  }
  NamedTable table{grow_to_fit(header, pages), ""};
  header.pages.clear();
  for (const std::string_view page : pages) {
    header.pages.push_back({page.size(), tb::page_checksum(page)});
    table.bytes += page;
  }
  table.bytes.insert(0, write_head(header));
  return table;
}

void require_sound_planes(const tb::TableFile& file, Color mover, tb::PlaneIndex plane) {
  tb::PlaneResults results;
  file.read_results(mover, plane, results);
  const auto [first, planes] = file.read_distances(mover, plane);
  const tb::Layout::Extent extent = file.layout().extent(plane);
  for (const Square row : kSquares) {
    const Bitboard cells = contains(extent.rows, row) ? extent.columns_in(row) : 0;
    require((results.wins[row] & results.losses[row]) == 0 &&
                ((results.wins[row] | results.losses[row]) & ~cells) == 0,
            "only a position has a result, and it has one");
    for (const Square column : squares_in(results.losses[row])) {
      const EndgameValue value = tb::decode_value(
          planes.at(plane - first).values.codes[tb::Cell{plane, row, column}.offset()]);
      require(value.wdl == Wdl::loss && value.plies < 2048,
              "a loss has a distance within the limit");
    }
  }
}

void require_probing(tb::Material material, std::mt19937_64& random) {
  static tb::Library library({.cache_bytes = std::size_t{1} << 20});
  const Tables tables(library.open(Rules(), scratch_folder() / "tables"), false);
  tables.wait_until_solved();
  const Game game(Rules(), {random_placement(material, random)});
  const tb::PositionReport report = tables.prober().probe_moves(game.position(), tb::kNoDeadline);
  require(std::ssize(report.moves) == game.legal_moves().size(), "a probe lists every move");
  require_searchable(game, {.oracle = &tables});
}

bool try_table(const NamedTable& table) {
  const std::filesystem::path folder = scratch_folder() / "tables";
  remove_all(folder);
  create_directory(folder);
  write_file(folder / table.name, table.bytes);
  const auto file = unless_refused<tb::FileError>(
      [&] { return std::make_unique<tb::TableFile>(folder / table.name); });
  if (!file) return false;

  std::mt19937_64 random((*file)->fingerprint());
  const tb::Material material = (*file)->header().material;
  if (material.piece_count() > tb::kBuiltInPieces) require_probing(material, random);
  const auto plane = static_cast<tb::PlaneIndex>(random() % (*file)->layout().plane_count());
  const auto decode = [&] {
    for (const Color mover : kColors) require_sound_planes(**file, mover, plane);
    return true;
  };
  return unless_refused<tb::FileError>(decode).has_value();
}

bool try_edits(const std::string& sample, std::string_view input) {
  const std::string edited = with_edits(sample, input);
  try_table({std::string(kSampleTable), edited});

  // The pages are found from the end, so that the header may grow and shrink.
  const std::size_t all_but_header = sample.size() - tb::read_preamble(sample).header_bytes;
  if (edited.size() < all_but_header) return false;
  ByteReader in(edited);
  in.take(tb::kPreambleBytes);
  auto header = unless_refused<Malformed>(
      [&] { return tb::read_header(in.take(edited.size() - all_but_header)); });
  if (!header) return false;
  header->version = tb::read_preamble(sample).version;
  return try_table(repaired_table(*header, in.take(in.size())));
}

}  // namespace

bool fuzz_table(std::string_view input) {
  const std::filesystem::path folder = "tests/tablebase/samples";
  static const std::string first = read_file(folder / kSampleTable);
  static const std::string second = read_file(folder / "version2" / kSampleTable);
  try_edits(second, input);
  // The saved cases are named for what they do to the first.
  return try_edits(first, input);
}

}  // namespace leaper::testing
