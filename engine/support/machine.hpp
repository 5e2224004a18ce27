#pragma once

// What the machine lets this process use.

#include <cstdint>
#include <filesystem>

namespace leaper {

/// The cores that this process may run on.
int available_threads();

/// The tightest limit on memory of the process's control groups and their ancestors, as a container
/// or a cluster's scheduler sets it; UINT64_MAX if there is none. `root` holds `proc` and `sys`.
std::uint64_t control_group_limit(const std::filesystem::path& root = "/");

/// The least of the machine's memory and the limits of the process and its control groups.
std::uint64_t memory_limit();

/// The same, but no more than is free now.
std::uint64_t available_memory();

/// The room on the disk that holds a folder, or would hold it.
std::uint64_t available_disk(const std::filesystem::path& directory);

}  // namespace leaper
