#pragma once

// Binary arithmetic coding. Counting, encoding and decoding share one call, `code(context, bit)`,
// which returns the bit, so that each codec is written once. The decoder ignores the bit given.

#include <bit>
#include <string>
#include <string_view>

#include "tablebase/file/model.hpp"

namespace leaper::tb {

class BitCounter {
 public:
  static constexpr bool kDecodes = false;

  explicit BitCounter(BitCounts& counts) : counts_(counts.data()) {}

  bool code(unsigned context, bool bit) {
    ++counts_[context][bit ? 1 : 0];
    return bit;
  }

 private:
  std::array<std::uint64_t, 2>* counts_;
};

class RangeEncoder {
 public:
  static constexpr bool kDecodes = false;

  /// `out` must be empty.
  RangeEncoder(const Model& model, std::string& out) : model_(model.data()), out_(&out) {}

  bool code(unsigned context, bool bit) {
    const std::uint64_t split = (range_ >> 16) * model_[context];
    const std::uint64_t if_one = -std::uint64_t{bit};  // No branch: the bit cannot be foreseen.
    raise_low(split & if_one);
    range_ = split + ((range_ - 2 * split) & if_one);
    if (range_ >> 32 == 0) [[unlikely]] {
      put_top_half(*out_, low_);
      low_ <<= 32;
      range_ <<= 32;
    }
    return bit;
  }

  /// Ends on the number in range with the most zeros at its end, and leaves those out.
  void finish() {
    raise_low(-low_ & (std::bit_floor(range_) - 1));
    put_top_half(*out_, low_);
    out_->erase(out_->find_last_not_of('\0') + 1);
  }

 private:
  static void put_top_half(std::string& out, std::uint64_t low) {
    for (int shift = 56; shift >= 32; shift -= 8) out += static_cast<char>(low >> shift);
  }

  static void carry_into(std::string& out) {
    for (std::size_t i = out.size(); i-- > 0;) {
      out[i] = static_cast<char>(out[i] + 1);
      if (out[i] != 0) return;
    }
  }

  void raise_low(std::uint64_t by) {
    low_ += by;
    if (low_ < by) [[unlikely]] {
      carry_into(*out_);
    }
  }

  const std::uint16_t* model_;
  std::string* out_;
  std::uint64_t low_ = 0;
  std::uint64_t range_ = UINT64_MAX;
};

/// Any bytes decode to something, as if followed by zeros without end.
class RangeDecoder {
 public:
  static constexpr bool kDecodes = true;

  RangeDecoder(const Model& model, std::string_view bytes) : model_(model.data()), rest_(bytes) {
    take_half();
    take_half();
  }

  bool code(unsigned context, bool /*unknown*/) {
    const std::uint64_t split = (range_ >> 16) * model_[context];
    const bool bit = offset_ >= split;
    const std::uint64_t if_one = -std::uint64_t{bit};
    offset_ -= split & if_one;
    range_ = split + ((range_ - 2 * split) & if_one);
    if (range_ >> 32 == 0) [[unlikely]] {
      take_half();
      range_ <<= 32;
    }
    return bit;
  }

 private:
  void take_half() {
    for (int i = 0; i < 4; ++i) {
      offset_ <<= 8;
      if (rest_.empty()) continue;
      offset_ |= static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
    }
  }

  const std::uint16_t* model_;
  std::string_view rest_;
  std::uint64_t offset_ = 0;  ///< The coded number, less the low end of the range.
  std::uint64_t range_ = UINT64_MAX;
};

}  // namespace leaper::tb
