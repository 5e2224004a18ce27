#include "tablebase/file/table_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/uio.h>

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

#include <cerrno>

#include "tablebase/file/folder.hpp"
#include "tablebase/file/result_codec.hpp"

namespace leaper::tb {
namespace {

using enum FileProblem::Cause;

constexpr std::uint32_t kLargestHeader = 1 << 24;

std::string last_error() { return std::generic_category().message(errno); }

std::array<std::int64_t, 5> stamp_of(const struct stat& status) {
  return {static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino),
          status.st_size, status.st_mtime, status.st_ctime};
}

/// Such a file cannot be read without waiting, but never has to be waited for.
bool is_on_tmpfs([[maybe_unused]] const Descriptor& file) {
#ifdef __linux__
  struct statfs status = {};
  return fstatfs(file.get(), &status) == 0 && status.f_type == TMPFS_MAGIC;
#else
  return false;
#endif
}

bool read_if_cached([[maybe_unused]] const Descriptor& file, [[maybe_unused]] std::uint64_t offset,
                    [[maybe_unused]] std::string& bytes) {
#ifdef RWF_NOWAIT
  const iovec buffer{bytes.data(), bytes.size()};
  return preadv2(file.get(), &buffer, 1, static_cast<off_t>(offset), RWF_NOWAIT) ==
         std::ssize(bytes);
#else
  return false;
#endif
}

}  // namespace

TableFile::TableFile(std::filesystem::path path)
    // Without O_NONBLOCK, a named pipe in a table's place would never open.
    : path_(std::move(path)), file_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (!file_ && errno == ENOENT) fail(missing, "`leaper tb generate` makes it");
  struct stat status = {};
  if (!file_ || fstat(file_.get(), &status) != 0) fail(unreadable, last_error());
  if (!S_ISREG(status.st_mode)) fail(foreign, "not a regular file");
  stamp_ = stamp_of(status);
  is_in_memory_ = is_on_tmpfs(file_);

  const std::string head = read_head(status.st_size);
  try {
    header_ = read_header(head);
  } catch (const Malformed& error) {
    fail(damaged, fmt::format("in the header, {}", error.what()));
  }
  check_header();
  page_starts_ = {kPreambleBytes + head.size()};
  for (const PageEntry& page : header_.pages) page_starts_.push_back(size() + page.bytes);
  if (std::cmp_not_equal(size(), status.st_size)) fail(damaged, "its pages do not fill it");
}

void TableFile::fail(FileProblem::Cause cause, std::string detail) const {
  throw FileError({path_, cause, std::move(detail)});
}

std::string TableFile::read_bytes(std::uint64_t offset, std::uint64_t count) const {
  std::string bytes(count, '\0');
  for (std::uint64_t done = 0; done < count;) {
    const ssize_t got =
        pread(file_.get(), bytes.data() + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) fail(truncated, "it has shrunk since it was opened");
    if (got < 0 && errno != EINTR) fail(unreadable, last_error());
    if (got > 0) done += got;
  }
  return bytes;
}

/// Returns the header's bytes.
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
  std::string head = read_bytes(kPreambleBytes, preamble.header_bytes);
  fingerprint_ = head_checksum(start, head);
  if (fingerprint_ != preamble.checksum) fail(damaged, "the header fails its checksum");
  return head;
}

void TableFile::check_header() {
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

bool TableFile::is_current() const {
  struct stat status = {};
  return stat(path_.c_str(), &status) == 0 && stamp_of(status) == stamp_;
}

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

std::string_view TableFile::block_of(std::string_view page, Content content,
                                     PlaneIndex plane) const {
  try {
    return block_in_page(page, content, plane % kPlanesPerPage / planes_per_block(content));
  } catch (const Malformed& error) {
    fail(damaged, fmt::format("in a page, {}", error.what()));
  }
}

void TableFile::decode(std::string_view page, Color mover, PlaneIndex plane,
                       PlaneResults& results) const {
  decode_results(layout_->extent(plane), block_of(page, Content::results, plane),
                 header_.models[section_of(Content::results, mover)], results);
}

void TableFile::read_results(Color mover, PlaneIndex plane, PlaneResults& results) const {
  decode(read_page(page_number(Content::results, mover, plane)), mover, plane, results);
}

bool TableFile::try_read_results(Color mover, PlaneIndex plane, PlaneResults& results) const {
  if (is_in_memory_) {
    read_results(mover, plane, results);
    return true;
  }
  const std::size_t number = page_number(Content::results, mover, plane);
  std::string page(header_.pages[number].bytes, '\0');
  if (!read_if_cached(file_, page_starts_[number], page)) return false;
  check_page(number, page);
  decode(page, mover, plane, results);
  return true;
}

TableFile::LossBlock TableFile::read_distances(Color mover, PlaneIndex plane) const {
  constexpr Content kContent = Content::distances;
  const auto [begin, end] = planes_of_block(*layout_, kContent, plane / kPlanesPerPage,
                                            plane % kPlanesPerPage / planes_per_block(kContent));
  LossBlock block{begin, std::vector<LossPlane>(end - begin)};
  const std::string results_page = read_page(page_number(Content::results, mover, plane));
  PlaneResults results;
  for (PlaneIndex i = begin; i < end; ++i) {
    decode(results_page, mover, i, results);
    block.planes[i - begin].rows = layout_->extent(i).rows;
    block.planes[i - begin].losses = results.losses;
  }
  const std::string page = read_page(page_number(kContent, mover, plane));
  try {
    decode_distances(block.planes, block_of(page, kContent, plane),
                     header_.models[section_of(kContent, mover)]);
  } catch (const Malformed& error) {
    fail(damaged, fmt::format("in a block, {}", error.what()));
  }
  return block;
}

}  // namespace leaper::tb
