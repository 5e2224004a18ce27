#include "tablebase/file/format.hpp"

#include <algorithm>

#include "engine/support/checksum.hpp"
#include "tablebase/file/distance_codec.hpp"
#include "tablebase/file/result_codec.hpp"

namespace leaper::tb {
namespace {

constexpr std::size_t kChecksumOffset = kPreambleBytes - 8;
constexpr std::uint64_t kMostPlies = 2048;
constexpr std::uint64_t kLargestPage = 1 << 22;

}  // namespace

void put_summary(std::string& out, const SideSummary& side) {
  put_varint(out, side.positions);
  put_varint(out, side.stalemates);
  put_varint(out, side.by_plies.size());
  for (const std::uint64_t positions : side.by_plies) put_varint(out, positions);
  const std::optional<Cell>& cell = side.longest_win;
  put_varint(out, cell ? 1 + std::uint64_t{cell->plane} * kPlaneCells + cell->offset() : 0);
}

SideSummary take_summary(ByteReader& reader) {
  SideSummary side;
  side.positions = reader.varint();
  side.stalemates = reader.varint();
  side.by_plies.resize(reader.varint(kMostPlies));
  for (std::uint64_t& positions : side.by_plies) positions = reader.varint();
  if (std::uint64_t cell = reader.varint(); cell-- != 0) {
    side.longest_win = {static_cast<PlaneIndex>(cell / kPlaneCells),
                        static_cast<Square>(cell / kPlaneSide % kPlaneSide),
                        static_cast<Square>(cell % kPlaneSide)};
  }
  return side;
}

namespace {

std::string write_header(const Header& header) {
  std::string out;
  put_varint(out, header.switches.to_ulong());
  for (const AnimalSet animals : header.material.animals) put_fixed(out, animals, 1);
  put_varint(out, header.signature.size());
  out += header.signature;
  for (const SideSummary& side : header.summary) put_summary(out, side);
  for (const Model& model : header.models) put_model(out, model);
  for (const PageEntry& page : header.pages) {
    put_varint(out, page.bytes);
    put_fixed(out, page.checksum, 8);
  }
  return out;
}

std::string_view nth_block(std::string_view page, PlaneIndex block, PlaneIndex count) {
  ByteReader reader(page);
  std::uint64_t start = 0;
  for (PlaneIndex i = 0; i < block; ++i) start += reader.varint(kLargestPage);
  const std::uint64_t length = reader.varint(kLargestPage);
  for (PlaneIndex i = block + 1; i < count; ++i) reader.varint(kLargestPage);
  reader.take(start);
  return reader.take(length);
}

}  // namespace

PlaneRange planes_of_block(const Layout& layout, Content content, PlaneIndex page,
                           PlaneIndex block) {
  const PlaneIndex page_end = std::min((page + 1) * kPlanesPerPage, layout.plane_count());
  const PlaneIndex begin = page * kPlanesPerPage + block * planes_per_block(content);
  return {std::min(begin, page_end), std::min(begin + planes_per_block(content), page_end)};
}

std::string write_head(const Header& header) {
  const std::string body = write_header(header);
  std::uint64_t file_bytes = kPreambleBytes + body.size();
  for (const PageEntry& page : header.pages) file_bytes += page.bytes;
  std::string head(kMagic);
  put_fixed(head, header.version, 4);
  put_fixed(head, body.size(), 4);
  put_fixed(head, file_bytes, 8);
  put_fixed(head, head_checksum(head, body), 8);
  return head + body;
}

Preamble read_preamble(std::string_view bytes) {
  ByteReader reader(bytes.substr(kMagic.size()));
  return {.version = static_cast<std::uint32_t>(reader.fixed(4)),
          .header_bytes = static_cast<std::uint32_t>(reader.fixed(4)),
          .file_bytes = reader.fixed(8),
          .checksum = reader.fixed(8)};
}

std::uint64_t head_checksum(std::string_view preamble, std::string_view header) {
  return checksum_of(header, checksum_of(preamble.substr(0, kChecksumOffset)));
}

Header read_header(std::string_view bytes) {
  ByteReader reader(bytes);
  Header header;
  header.switches = reader.varint();
  for (AnimalSet& animals : header.material.animals) animals = reader.byte();
  header.signature = reader.take(reader.varint());
  for (SideSummary& side : header.summary) side = take_summary(reader);
  for (const Content content : kContents) {
    const std::size_t contexts = content == Content::results ? kResultContexts : kDistanceContexts;
    for (const Color mover : kColors) {
      header.models[section_of(content, mover)] = take_model(reader, contexts);
    }
  }
  while (!reader.at_end()) {
    header.pages.push_back({.bytes = reader.varint(kLargestPage), .checksum = reader.fixed(8)});
  }
  return header;
}

std::string join_blocks(std::span<const std::string> blocks) {
  std::string page;
  for (const std::string& block : blocks) put_varint(page, block.size());
  for (const std::string& block : blocks) page += block;
  return page;
}

std::string_view block_in_page(std::string_view page, Content content, PlaneIndex block) {
  return nth_block(page, block, blocks_per_page(content));
}

std::string_view band_in_page(std::string_view page, PlaneIndex plane, int band) {
  return nth_block(page, plane % kPlanesPerPage * kBandsPerPlane + band, kBandsPerPage);
}

std::uint64_t page_checksum(std::string_view page) { return checksum_of(page); }

}  // namespace leaper::tb
