#include "tablebase/generate/checkpoint.hpp"

#include <algorithm>
#include <system_error>

#include "engine/support/checksum.hpp"
#include "engine/system/draft_file.hpp"
#include "engine/system/file_format.hpp"
#include "engine/system/random_access_file.hpp"
#include "tablebase/file/distance_codec.hpp"

namespace leaper::tb {
namespace {

constexpr FileFormat kCheckpointFormat{"LEAPHALF", 2, "half of a Leaper table"};

/// The sets come first in the file, as they are in memory.
std::array<std::span<char>, 2> bytes_of(const TableSpec& table, WinSets sets) {
  const std::size_t size = sizeof(Plane) * table.layout.plane_count();
  return {
      {{reinterpret_cast<char*>(sets.unwon), size}, {reinterpret_cast<char*>(sets.lost), size}}};
}

std::uint64_t digest_of(const TableSpec& table, WinSets sets) {
  std::uint64_t digest = checksum_of(table.signature);
  for (const std::span<char> set : bytes_of(table, sets)) {
    digest = checksum_of({set.data(), set.size()}, digest);
  }
  return digest;
}

Half read_checkpoint(const RandomAccessFile& file, const TableSpec& table, WinSets sets) {
  std::uint64_t offset = 0;
  for (const std::span<char> set : bytes_of(table, sets)) {
    if (!file.read(offset, set)) throw Malformed("it is cut short");
    offset += set.size();
  }
  std::string rest(file.status().size - offset, '\0');
  if (!file.read(offset, rest)) throw Malformed("it is cut short");

  ByteReader in = kCheckpointFormat.opened(rest);
  if (in.fixed(8) != digest_of(table, sets)) throw Malformed("its sets fail their checksum");
  Half half;
  for (SideSummary& side : half.summary) side = take_summary(in);
  half.distances.model = take_model(in, kDistanceContexts);
  half.distances.pages.resize(pages_per_section(table.layout));
  for (std::string& page : half.distances.pages) page = in.take(in.varint());
  return half;
}

}  // namespace

void save_checkpoint(const std::filesystem::path& file, const TableSpec& table, const Half& half,
                     WinSets sets) {
  DraftFile draft(file);
  for (const std::span<char> set : bytes_of(table, sets)) {
    // In slices, since a draft copies what it is given.
    constexpr std::size_t kSlice = 1 << 20;
    const std::string_view bytes(set.data(), set.size());
    for (std::size_t at = 0; at < bytes.size(); at += kSlice) draft.write(bytes.substr(at, kSlice));
  }
  std::string body;
  put_fixed(body, digest_of(table, sets), 8);
  for (const SideSummary& side : half.summary) put_summary(body, side);
  put_model(body, half.distances.model);
  for (const std::string& page : half.distances.pages) {
    put_varint(body, page.size());
    body += page;
  }
  draft.write(kCheckpointFormat.sealed(body));
  draft.keep();
}

std::optional<Half> load_checkpoint(const std::filesystem::path& file, const TableSpec& table,
                                    WinSets sets) {
  try {
    return read_checkpoint(RandomAccessFile(file), table, sets);
  } catch (const std::system_error&) {
    return std::nullopt;
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

}  // namespace leaper::tb
