#pragma once

// What the machine lets this process use.

#include <cstdint>
#include <filesystem>

namespace leaper {

/// The cores that this process may run on.
int available_threads();

/// What the process may have, but no more than is free now.
std::uint64_t available_memory();

/// The room on the disk that holds a folder, or would hold it.
std::uint64_t available_disk(const std::filesystem::path& directory);

}  // namespace leaper
