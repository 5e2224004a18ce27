#include "tablebase/generate/resources.hpp"

#include <fmt/format.h>

namespace leaper::tb {

std::string format_bytes(std::uint64_t bytes) {
  auto amount = static_cast<double>(bytes) / 1000;
  std::size_t unit = 0;
  constexpr std::string_view kUnits = "kMGTPE";
  for (; amount >= 999.5; ++unit) amount /= 1000;
  return fmt::format("{:.{}f} {}B", amount, amount < 9.95 ? 1 : 0, kUnits[unit]);
}

std::string format_seconds(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 120 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace leaper::tb
