#include "engine/support/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>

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

std::uint64_t least_limit(const std::filesystem::path& root, std::filesystem::path group,
                          std::string_view file) {
  for (std::uint64_t least = UINT64_MAX;; group = group.parent_path()) {
    std::uint64_t limit = 0;
    if (std::ifstream(root / group / file) >> limit) least = std::min(least, limit);
    if (!group.has_relative_path()) return least;
  }
}

}  // namespace

int available_threads() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

std::uint64_t control_group_limit(const std::filesystem::path& root) {
  const std::filesystem::path mount = root / "sys/fs/cgroup";
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find('/') + 1);
    if (line.starts_with("0::/")) {
      least = std::min(least, least_limit(mount, group, "memory.max"));
    } else if (line.find(":memory:/") != std::string::npos) {
      least = std::min(least, least_limit(mount / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

std::uint64_t memory_limit() {
  const auto installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  std::uint64_t least = std::min(installed, control_group_limit());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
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
