#pragma once

#include <cstdint>
#include <string_view>

namespace leaper {

/// XXH64, which is the same on every machine and in every release.
std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace leaper
