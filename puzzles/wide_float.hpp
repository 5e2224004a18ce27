#pragma once

#include <cstdint>
#include <string>

namespace leaper::puzzles {

/// A number that is not negative, with a double's precision and a 64-bit exponent.
class WideFloat {
 public:
  WideFloat() = default;

  /// `value` times two to the power `exponent`.
  explicit WideFloat(double value, std::int64_t exponent = 0);

  bool is_zero() const { return fraction_ == 0; }
  bool operator<(const WideFloat& other) const;
  WideFloat times(double factor) const { return WideFloat(fraction_ * factor, exponent_); }

  /// This divided by `other`, which is not zero. Underflows to 0.
  double ratio_to(const WideFloat& other) const;

  /// As printf's %g, at any size: "0.875", "3.14149844663e-1242".
  std::string to_string(int digits = 12) const;

  /// The base-10 logarithm with 12 decimals, or "-inf".
  std::string log10_string() const;

 private:
  double fraction_ = 0;  // 0, or from 0.5 up to 1.
  std::int64_t exponent_ = 0;
};

}  // namespace leaper::puzzles
