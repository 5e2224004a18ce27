#include "tablebase/generate/resources.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "engine/support/memory.hpp"

namespace leaper::tb {
namespace {

std::uint64_t free_memory() {
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word;) {
    std::uint64_t kibibytes = 0;
    if (word == "MemAvailable:" && info >> kibibytes) return kibibytes * 1024;
  }
  return UINT64_MAX;
}

}  // namespace

int available_threads() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

std::uint64_t available_memory() { return std::min(free_memory(), memory_limit()); }

std::uint64_t available_disk(const std::filesystem::path& directory) {
  std::error_code error;
  for (auto path = std::filesystem::absolute(directory, error);; path = path.parent_path()) {
    const std::filesystem::space_info space = std::filesystem::space(path, error);
    // Some network file systems give no figures, which does not mean that they are full.
    if (!error || !path.has_relative_path())
      return space.capacity > 0 ? space.available : UINT64_MAX;
  }
}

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
