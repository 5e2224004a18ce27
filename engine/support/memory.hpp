#pragma once

// How much memory the process may have.

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace leaper {

/// The tightest limit on memory of the process's control groups and their ancestors, as a container
/// or a cluster's scheduler sets it; UINT64_MAX if there is none. `root` holds `proc` and `sys`.
std::uint64_t control_group_limit(const std::filesystem::path& root = "/");

/// The least of the machine's memory and the limits of the process and its control groups, as they
/// were at the first call.
std::uint64_t memory_limit();

/// Whether `ulimit -v` or `ulimit -d` is set. They count what is only reserved, such as stacks.
bool is_address_space_limited();

/// Whether those limits leave room for so many more bytes and threads.
bool has_address_space(std::uint64_t bytes, int threads);

/// For a file that is being read whole: throws std::runtime_error if it is too large for that.
void check_file_fits(const std::filesystem::path& path, std::size_t bytes_read);

}  // namespace leaper
