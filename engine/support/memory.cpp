#include "engine/support/memory.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

namespace leaper {
namespace {

/// More than anybody pastes into a terminal. Other devices, such as /dev/zero, never end.
constexpr std::uint64_t kMostBytesFromDevice = 16 << 20;

std::uint64_t least_limit(const std::filesystem::path& root, std::filesystem::path group,
                          std::string_view file) {
  for (std::uint64_t least = UINT64_MAX;; group = group.parent_path()) {
    std::uint64_t limit = 0;
    if (std::ifstream(root / group / file) >> limit) least = std::min(least, limit);
    if (!group.has_relative_path()) return least;
  }
}

std::uint64_t address_space_limit() {
  std::uint64_t least = UINT64_MAX;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

std::size_t thread_stack_bytes() {
  pthread_attr_t defaults;
  std::size_t bytes = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return bytes;
}

}  // namespace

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
  static const std::uint64_t least =
      std::min({static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE),
                control_group_limit(), address_space_limit()});
  return least;
}

bool is_address_space_limited() {
  static const bool limited = address_space_limit() != UINT64_MAX;
  return limited;
}

bool has_address_space(std::uint64_t bytes, int threads) {
  if (!is_address_space_limited()) return true;
  const std::size_t wanted = bytes + threads * thread_stack_bytes();
  void* const trial = mmap(nullptr, wanted, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (trial == MAP_FAILED) return false;
  munmap(trial, wanted);
  return true;
}

void check_file_fits(const std::filesystem::path& path, std::size_t bytes_read) {
  std::error_code no_size;
  if (bytes_read > kMostBytesFromDevice && is_character_file(path, no_size)) {
    throw std::runtime_error(fmt::format("cannot read {}: a device may give at most {} MB",
                                         path.string(), kMostBytesFromDevice >> 20));
  }
  // The other half is for what is made of the bytes.
  const std::uint64_t most = memory_limit() / 2;
  const std::uint64_t size = file_size(path, no_size);
  if (bytes_read > most || (!no_size && size > most)) {
    throw std::runtime_error(
        fmt::format("cannot read {}: a file may have at most {} MB, which is half of the memory",
                    path.string(), most >> 20));
  }
}

}  // namespace leaper
