#include "engine/support/machine.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>

#include "engine/support/memory.hpp"

namespace leaper {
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

}  // namespace leaper
