#pragma once

// The table file, as docs/tablebase-format.md describes it: a preamble, a header, and pages.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tablebase/file/band.hpp"
#include "tablebase/file/model.hpp"
#include "tablebase/index/catalog.hpp"
#include "tablebase/index/values.hpp"

namespace leaper::tb {

inline constexpr std::string_view kMagic = "LEAPERTB";
inline constexpr std::uint32_t kFormatVersion = 2;
inline constexpr std::size_t kPreambleBytes = 32;

/// A page is what is read and checked at once: the planes in which only the first outer piece
/// moves.
inline constexpr PlaneIndex kPlanesPerPage = 50;

enum class Content : std::uint8_t { results, distances };

inline constexpr std::array kContents = {Content::results, Content::distances};

/// A block is what is decoded at once. It is one band, of either content.
inline constexpr PlaneIndex kBandsPerPage = kPlanesPerPage * kBandsPerPlane;

/// In version 1 a block is whole planes. Readers of whole tables take as many in any version.
constexpr PlaneIndex planes_per_block(Content content) {
  return content == Content::results ? 1 : 7;
}

constexpr PlaneIndex blocks_per_page(Content content) {
  return (kPlanesPerPage + planes_per_block(content) - 1) / planes_per_block(content);
}

/// The planes from `begin` up to `end`.
struct PlaneRange {
  PlaneIndex begin = 0;
  PlaneIndex end = 0;
};

/// The planes of a block, which may be none in a table's last page.
PlaneRange planes_of_block(const Layout& layout, Content content, PlaneIndex page,
                           PlaneIndex block);

inline PlaneIndex pages_per_section(const Layout& layout) {
  return (layout.plane_count() + kPlanesPerPage - 1) / kPlanesPerPage;
}

/// A file has four sections: both sides' results, then both sides' distances.
inline constexpr int kSections = 4;

constexpr int section_of(Content content, Color mover) {
  return 2 * index_of(content) + index_of(mover);
}

struct PageEntry {
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

struct Header {
  SwitchValues switches;  ///< It was solved under these, and serves any with the same signature.
  Material material;
  Signature signature;
  Summary summary;
  std::array<Model, kSections> models;
  std::vector<PageEntry> pages;  ///< In the order of the file.
  std::uint32_t version = 1;     ///< How those are cut into blocks. It is kept in the preamble.
};

struct Preamble {
  std::uint32_t version = kFormatVersion;
  std::uint32_t header_bytes = 0;
  std::uint64_t file_bytes = 0;
  std::uint64_t checksum = 0;  ///< Of the header, and of the preamble up to here.
};

void put_summary(std::string& out, const SideSummary& side);

/// Throws Malformed.
SideSummary take_summary(ByteReader& reader);

/// The preamble and the header.
std::string write_head(const Header& header);

/// `bytes` must be kPreambleBytes long.
Preamble read_preamble(std::string_view bytes);
std::uint64_t head_checksum(std::string_view preamble, std::string_view header);

/// Throws Malformed.
Header read_header(std::string_view bytes);

std::string join_blocks(std::span<const std::string> blocks);

/// Of version 1, and of later ones. Both throw Malformed.
std::string_view block_in_page(std::string_view page, Content content, PlaneIndex block);
std::string_view band_in_page(std::string_view page, PlaneIndex plane, int band);

std::uint64_t page_checksum(std::string_view page);

}  // namespace leaper::tb
