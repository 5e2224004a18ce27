#include "tests/fuzz/edits.hpp"

#include <algorithm>

#include "engine/support/bytes.hpp"
#include "engine/support/checksum.hpp"
#include "engine/support/text.hpp"

namespace leaper::testing {
namespace {

constexpr std::size_t kLargestEditedFile = std::size_t{2} << 20;

void apply_edit(std::string& file, ByteReader& edits) {
  const auto letter = static_cast<char>(edits.byte());
  const char kind = to_lower(letter);
  const std::size_t distance = edits.varint() % (file.size() + 1);
  const std::size_t offset = letter == kind ? distance : file.size() - distance;
  const std::size_t count = edits.varint(kLargestEditedFile);
  const std::string_view pattern = edits.take(edits.byte());
  if (kind == 'e') {
    file.erase(offset, count);
    return;
  }
  if (kind != 'w' && kind != 'i') throw Malformed("no such edit");

  const std::size_t size =
      std::min(count * pattern.size(),
               kind == 'w' ? file.size() - offset : kLargestEditedFile - file.size());
  std::string bytes(pattern);
  while (bytes.size() < size) bytes += bytes;
  file.replace(offset, kind == 'w' ? size : 0, bytes, 0, size);
}

}  // namespace

std::string with_edits(std::string file, std::string_view edits) {
  try {
    for (ByteReader reader(edits); !reader.at_end();) apply_edit(file, reader);
    return file;
  } catch (const Malformed&) {
    return file;
  }
}

std::string resealed(std::string file) {
  constexpr int kSealBytes = 8;
  if (file.size() < kSealBytes) return file;
  file.resize(file.size() - kSealBytes);
  put_fixed(file, checksum_of(file), kSealBytes);
  return file;
}

}  // namespace leaper::testing
