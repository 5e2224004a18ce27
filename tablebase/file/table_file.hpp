#pragma once

#include <filesystem>
#include <optional>

#include "engine/system/random_access_file.hpp"
#include "tablebase/file/distance_codec.hpp"
#include "tablebase/file/format.hpp"
#include "tablebase/file/problem.hpp"

namespace leaper::tb {

/// An open table file. Any number of threads may read it. Every call throws FileError rather than
/// use bytes that fail their checksum.
class TableFile {
 public:
  /// Opens whichever table the file's name promises, and checks all but its pages.
  explicit TableFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const Header& header() const { return header_; }
  const Layout& layout() const { return *layout_; }
  std::uint64_t size() const { return page_starts_.back(); }

  /// A hash of the contents, for use as a key in caches.
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Whether the path still leads to this file, unchanged.
  bool is_current() const;

  void read_results(Color mover, PlaneIndex plane, PlaneResults& results) const;

  /// Returns false, rather than wait for storage, if the system has not cached the bytes.
  bool try_read_results(Color mover, PlaneIndex plane, PlaneResults& results) const;

  /// These two read only the block that holds the cell, and return its rows: a band or a plane.
  /// The second returns none rather than wait.
  Bitboard read_results_near(Color mover, Cell cell, PlaneResults& results) const;
  Bitboard try_read_results_near(Color mover, Cell cell, PlaneResults& results) const;

  struct LossBlock {
    PlaneIndex first_plane = 0;
    std::vector<LossPlane> planes;  ///< The code of every other cell is 0.
  };

  /// The whole planes that planes_of_block() puts together with this one.
  LossBlock read_distances(Color mover, PlaneIndex plane) const;

  /// Only the block that holds the cell. `results` are those of its band.
  LossBlock read_distances_near(Color mover, Cell cell, const BandResults& results) const;

  void check_all_pages() const;

 private:
  [[noreturn]] void fail(FileProblem::Cause cause, std::string detail) const;
  std::string read_bytes(std::uint64_t offset, std::uint64_t count) const;
  std::string read_head(std::uint64_t actual_size);
  void check_header();

  std::size_t page_number(Content content, Color mover, PlaneIndex plane) const;
  std::string read_page(std::size_t number) const;
  void check_page(std::size_t number, std::string_view page) const;
  std::optional<std::string> read_page_if_cached(std::size_t number) const;

  /// Decodes the blocks that hold any of the rows, and returns all the rows of those blocks.
  Bitboard decode(std::string_view page, Color mover, PlaneIndex plane, Bitboard rows,
                  PlaneResults& results) const;

  /// Fills in the values, from the rows and the losses.
  void decode(Color mover, LossBlock& block) const;

  std::filesystem::path path_;
  RandomAccessFile file_;
  std::uint64_t fingerprint_ = 0;
  Header header_;
  std::optional<Layout> layout_;
  std::vector<std::uint64_t> page_starts_;  ///< And where the last one ends.
};

}  // namespace leaper::tb
