#include "tablebase/file/table_file.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "tablebase/file/folder.hpp"
#include "tablebase/file/result_codec.hpp"

namespace leaper::tb {
namespace {

using enum FileProblem::Cause;

constexpr std::uint32_t kLargestHeader = 1 << 24;

RandomAccessFile open_table(const std::filesystem::path& path) {
  try {
    return RandomAccessFile(path);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) {
      throw FileError({path, missing, "`leaper tb generate` makes it"});
    }
    throw FileError({path, unreadable, error.code().message()});
  }
}

}  // namespace

TableFile::TableFile(std::filesystem::path path)
    : path_(std::move(path)), file_(open_table(path_)) {
  if (!file_.status().is_regular) fail(foreign, "not a regular file");
  const std::string head = read_head(file_.status().size);
  try {
    header_ = read_header(std::string_view(head).substr(kPreambleBytes));
  } catch (const Malformed& error) {
    fail(damaged, fmt::format("in the header, {}", error.what()));
  }
  header_.version = read_preamble(head).version;
  check_header();
  page_starts_ = {head.size()};
  for (const PageEntry& page : header_.pages) page_starts_.push_back(size() + page.bytes);
  if (size() != file_.status().size) fail(damaged, "its pages do not fill it");
}

void TableFile::fail(FileProblem::Cause cause, std::string detail) const {
  throw FileError({path_, cause, std::move(detail)});
}

std::string TableFile::read_bytes(std::uint64_t offset, std::uint64_t count) const {
  std::string bytes(count, '\0');
  try {
    if (!file_.read(offset, bytes)) fail(truncated, "it has shrunk since it was opened");
  } catch (const std::system_error& error) {
    fail(unreadable, error.code().message());
  }
  return bytes;
}

/// Returns the preamble and the header.
std::string TableFile::read_head(std::uint64_t actual_size) {
  const std::string start = read_bytes(0, std::min<std::uint64_t>(actual_size, kPreambleBytes));
  if (!kMagic.starts_with(start.substr(0, kMagic.size()))) fail(foreign, "not a Leaper table");
  if (start.size() < kPreambleBytes) fail(truncated, fmt::format("only {} bytes", actual_size));

  const Preamble preamble = read_preamble(start);
  if (preamble.version > kFormatVersion) {
    fail(newer, fmt::format("format version {}, and this Leaper reads up to {}", preamble.version,
                            kFormatVersion));
  }
  if (actual_size != preamble.file_bytes) {
    fail(actual_size < preamble.file_bytes ? truncated : damaged,
         fmt::format("{} bytes instead of {}", actual_size, preamble.file_bytes));
  }
  if (preamble.header_bytes > std::min<std::uint64_t>(kLargestHeader, actual_size - start.size())) {
    fail(damaged, "the header is too long");
  }
  const std::string head = read_bytes(kPreambleBytes, preamble.header_bytes);
  fingerprint_ = head_checksum(start, head);
  if (fingerprint_ != preamble.checksum) fail(damaged, "the header fails its checksum");
  return start + head;
}

void TableFile::check_header() {
  if (header_.version == 0) fail(damaged, "no format has version 0");
  const Material material = header_.material;
  if (material.animals[0] == 0 || material.animals[1] == 0 || material.piece_count() > kMaxPieces) {
    fail(damaged, "its material is impossible");
  }
  const auto [lineup, signature] = classify(Rules(header_.switches), material);
  if (signature != header_.signature) fail(damaged, "its rules and its signature disagree");
  if (id_in_name(path_) != id_of(signature)) {
    const TableSpec own{material, lineup, signature, id_of(signature), Layout(lineup)};
    fail(foreign, fmt::format("it holds another table, {}", file_name(own)));
  }
  layout_.emplace(lineup);
  if (header_.pages.size() != std::size_t{kSections} * pages_per_section(*layout_)) {
    fail(damaged, "it has the wrong number of pages");
  }
  for (const SideSummary& side : header_.summary) {
    const std::optional<Cell>& cell = side.longest_win;
    if (cell && !layout_->holds(*cell)) fail(damaged, "its longest win is no position");
  }
}

bool TableFile::is_current() const { return file_status(path_) == file_.status(); }

std::size_t TableFile::page_number(Content content, Color mover, PlaneIndex plane) const {
  return std::size_t{pages_per_section(*layout_)} * section_of(content, mover) +
         plane / kPlanesPerPage;
}

void TableFile::check_page(std::size_t number, std::string_view page) const {
  if (page_checksum(page) == header_.pages[number].checksum) return;
  fail(damaged, fmt::format("the page at byte {} fails its checksum", page_starts_[number]));
}

std::string TableFile::read_page(std::size_t number) const {
  std::string page = read_bytes(page_starts_[number], header_.pages[number].bytes);
  check_page(number, page);
  return page;
}

void TableFile::check_all_pages() const {
  for (std::size_t number = 0; number < header_.pages.size(); ++number) read_page(number);
}

std::optional<std::string> TableFile::read_page_if_cached(std::size_t number) const {
  std::string page(header_.pages[number].bytes, '\0');
  if (!file_.read_if_cached(page_starts_[number], page)) return std::nullopt;
  check_page(number, page);
  return page;
}

Bitboard TableFile::decode(std::string_view page, Color mover, PlaneIndex plane, Bitboard rows,
                           PlaneResults& results) const try {
  const Model& model = header_.models[section_of(Content::results, mover)];
  const Layout::Extent extent = layout_->extent(plane);
  results = {};
  if (header_.version == 1) {
    decode_rows(extent, block_in_page(page, Content::results, plane % kPlanesPerPage), model,
                results);
    return kWholeBoard;
  }
  for (int band = 0; band < kBandsPerPlane; ++band) {
    if ((rows & rows_of_band(band)) == 0) continue;
    rows |= rows_of_band(band);
    decode_rows({extent.rows & rows_of_band(band), extent.columns}, band_in_page(page, plane, band),
                model, results);
  }
  return rows;
} catch (const Malformed& error) {
  fail(damaged, fmt::format("in a page, {}", error.what()));
}

void TableFile::decode(Color mover, LossBlock& block) const try {
  constexpr Content kContent = Content::distances;
  const Model& model = header_.models[section_of(kContent, mover)];
  prefetch(model);
  const std::string page = read_page(page_number(kContent, mover, block.first_plane));
  if (header_.version == 1) {
    const PlaneIndex number = block.first_plane % kPlanesPerPage / planes_per_block(kContent);
    decode_distances(block.planes, block_in_page(page, kContent, number), model);
    return;
  }
  for (PlaneIndex i = 0; i < block.planes.size(); ++i) {
    LossPlane& plane = block.planes[i];
    const Bitboard rows = plane.rows;
    for (int band = 0; band < kBandsPerPlane; ++band) {
      plane.rows = rows & rows_of_band(band);
      if (plane.rows == 0) continue;
      decode_distances({&plane, 1}, band_in_page(page, block.first_plane + i, band), model);
    }
    plane.rows = rows;
  }
} catch (const Malformed& error) {
  fail(damaged, fmt::format("in a page, {}", error.what()));
}

void TableFile::read_results(Color mover, PlaneIndex plane, PlaneResults& results) const {
  decode(read_page(page_number(Content::results, mover, plane)), mover, plane, kWholeBoard,
         results);
}

bool TableFile::try_read_results(Color mover, PlaneIndex plane, PlaneResults& results) const {
  const auto page = read_page_if_cached(page_number(Content::results, mover, plane));
  if (page) decode(*page, mover, plane, kWholeBoard, results);
  return page.has_value();
}

Bitboard TableFile::read_results_near(Color mover, Cell cell, PlaneResults& results) const {
  prefetch(header_.models[section_of(Content::results, mover)]);
  const std::string page = read_page(page_number(Content::results, mover, cell.plane));
  return decode(page, mover, cell.plane, bit(cell.row), results);
}

Bitboard TableFile::try_read_results_near(Color mover, Cell cell, PlaneResults& results) const {
  prefetch(header_.models[section_of(Content::results, mover)]);
  const auto page = read_page_if_cached(page_number(Content::results, mover, cell.plane));
  return page ? decode(*page, mover, cell.plane, bit(cell.row), results) : 0;
}

TableFile::LossBlock TableFile::read_distances(Color mover, PlaneIndex plane) const {
  constexpr Content kContent = Content::distances;
  const auto [begin, end] = planes_of_block(*layout_, kContent, plane / kPlanesPerPage,
                                            plane % kPlanesPerPage / planes_per_block(kContent));
  LossBlock block{begin, std::vector<LossPlane>(end - begin)};
  const std::string page = read_page(page_number(Content::results, mover, plane));
  PlaneResults results;
  for (PlaneIndex i = begin; i < end; ++i) {
    decode(page, mover, i, kWholeBoard, results);
    block.planes[i - begin].rows = layout_->extent(i).rows;
    block.planes[i - begin].losses = results.losses;
  }
  decode(mover, block);
  return block;
}

TableFile::LossBlock TableFile::read_distances_near(Color mover, Cell cell,
                                                    const BandResults& results) const {
  if (header_.version == 1) return read_distances(mover, cell.plane);
  LossBlock block{cell.plane, std::vector<LossPlane>(1)};
  LossPlane& plane = block.planes.front();
  plane.rows = layout_->extent(cell.plane).rows & rows_of_band(band_of(cell.row));
  for (const Square row : squares_in(plane.rows)) plane.losses[row] = results[row].losses;
  decode(mover, block);
  return block;
}

}  // namespace leaper::tb
