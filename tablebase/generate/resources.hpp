#pragma once

#include <cstdint>
#include <string>

namespace leaper::tb {

/// What work may use.
struct Resources {
  int threads = 1;
  std::uint64_t memory_bytes = UINT64_MAX;
  std::uint64_t disk_bytes = UINT64_MAX;
};

/// Such as "812 MB" or "3.4 GB", in powers of ten.
std::string format_bytes(std::uint64_t bytes);

/// Such as "12 s", "25 min" or "3.5 h".
std::string format_seconds(double seconds);

}  // namespace leaper::tb
