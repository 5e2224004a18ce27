#pragma once

#include <cstdint>

namespace leaper::puzzles {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
};

constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

inline constexpr Colour kPaper = rgb(0x0d1220);
inline constexpr Colour kInk = rgb(0xf3f6fc);
inline constexpr Colour kFaintInk = rgb(0x9aa6c0);

/// From `from` at a share of 0 to `to` at 1.
Colour mix(Colour from, Colour to, double share);

/// A colour for each share from 0 to 1. Both grow lighter all the way, so they read in grey too.
using Gradient = Colour (*)(double share);
Colour path_gradient(double share);
Colour heat_gradient(double share);

}  // namespace leaper::puzzles
