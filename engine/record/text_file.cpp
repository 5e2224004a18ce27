#include "engine/record/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/support/memory.hpp"
#include "engine/support/text.hpp"

namespace leaper {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
char32_t byte_at(std::string_view bytes, std::size_t i) {
  return static_cast<unsigned char>(bytes[i]);
}

char32_t take_utf8(std::string_view& bytes) {
  const char32_t lead = byte_at(bytes, 0);
  bytes.remove_prefix(1);
  if (lead < 0xC2 || lead > 0xF4) return lead;

  const std::size_t more = 1 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  char32_t code = lead & (0x3FU >> more);
  for (std::size_t i = 0; i < more; ++i) {
    if (i >= bytes.size() || (byte_at(bytes, i) & 0xC0) != 0x80) return lead;
    code = code << 6 | (byte_at(bytes, i) & 0x3F);
  }
  constexpr std::array<char32_t, 4> kSmallest = {0, 0x80, 0x800, 0x10000};
  if (code < kSmallest[more] || code > 0x10FFFF || is_surrogate(code)) return lead;
  bytes.remove_prefix(more);
  return code;
}

char32_t take_utf16(std::string_view& bytes, bool big_endian) {
  const auto take_unit = [&] {
    const std::string_view unit = bytes.substr(0, 2);
    bytes.remove_prefix(unit.size());
    if (unit.size() < 2) return kReplacement;
    const char32_t high = byte_at(unit, big_endian ? 0 : 1);
    return static_cast<char32_t>(high << 8 | byte_at(unit, big_endian ? 1 : 0));
  };
  const char32_t first = take_unit();
  if (!is_surrogate(first)) return first;
  const char32_t second = take_unit();
  if (first >= 0xDC00 || second < 0xDC00 || second > 0xDFFF) return kReplacement;
  return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int more = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>(0xFF80U >> more | code >> 6 * more);
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

}  // namespace

LineError::LineError(int line, std::string_view cause)
    : std::invalid_argument(fmt::format("line {}: {}", line, cause)) {}

std::string read_bytes(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file) {
    file.read(block.data(), block.size());
    check_file_fits(path, bytes.size() + file.gcount());
    bytes.append(block.data(), file.gcount());
  }
  if (!file.eof()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
  }
  return bytes;
}

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE");
}

std::string decode_text(std::string_view bytes) {
  constexpr char32_t kMark = 0xFEFF;
  constexpr char32_t kNoBreakSpace = 0xA0;
  constexpr char32_t kDosEndOfFile = 0x1A;
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  const bool wide = is_utf16(bytes);

  std::string text;
  text.reserve(bytes.size());
  char32_t previous = 0;
  while (!bytes.empty()) {
    const char32_t code = wide ? take_utf16(bytes, big_endian) : take_utf8(bytes);
    if (code == '\r' || code == '\n') {
      if (previous != '\r') text += '\n';
      if (previous == '\r' && code == '\r' && !bytes.starts_with('\n')) text += '\n';
    } else if (code == kNoBreakSpace || (code >= 0x80 && code < 0xA0)) {
      text += ' ';
    } else if (code != kMark && code != kDosEndOfFile) {
      append_utf8(text, code);
    }
    previous = code;
  }
  return text;
}

std::string single_line(std::string_view text) {
  std::string line = decode_text(text);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return std::string(trim(line));
}

bool is_comment_line(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with(';') ||
         line.starts_with("//");
}

}  // namespace leaper
