#pragma once

// Numbers as files hold them: little-endian, of fixed width or seven bits to a byte.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace leaper {

/// Bytes that no writer would have written.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void put_fixed(std::string& out, std::uint64_t value, int bytes) {
  for (int i = 0; i < bytes; ++i) out += static_cast<char>(value >> 8 * i);
}

inline void put_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

/// Throws Malformed rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }
  std::size_t size() const { return rest_.size(); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw Malformed("a field runs past the end");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

  std::uint64_t fixed(int bytes) {
    std::uint64_t value = 0;
    for (int i = 0; i < bytes; ++i) value |= std::uint64_t{byte()} << 8 * i;
    return value;
  }

  std::uint64_t varint(std::uint64_t max = UINT64_MAX) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t next = byte();
      value |= (next & 0x7f) << shift;
      if (next < 0x80 && value <= max) return value;
      if (next < 0x80) break;
    }
    throw Malformed("a number is out of range");
  }

 private:
  std::string_view rest_;
};

}  // namespace leaper
