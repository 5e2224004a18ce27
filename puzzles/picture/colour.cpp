#include "puzzles/picture/colour.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace leaper::puzzles {
namespace {

using Stops = std::array<std::uint32_t, 6>;

Colour along(const Stops& stops, double share) {
  const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(rgb(stops[stop]), rgb(stops[stop + 1]), place - static_cast<double>(stop));
}

}  // namespace

Colour mix(Colour from, Colour to, double share) {
  const auto channel = [share](int a, int b) {
    return static_cast<std::uint8_t>(std::lrint(a + (b - a) * share));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

Colour path_gradient(double share) {
  return along({0x9a3df0, 0x4f6bff, 0x17a9f2, 0x16d3b4, 0x8fe35a, 0xffe14d}, share);
}

Colour heat_gradient(double share) {
  return along({0x1b1f45, 0x53288a, 0xa8328c, 0xe9555f, 0xfb9f4b, 0xfdeea6}, share);
}

}  // namespace leaper::puzzles
