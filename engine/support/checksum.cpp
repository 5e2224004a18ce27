#include "engine/support/checksum.hpp"

#include <xxhash.h>

namespace leaper {

std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

}  // namespace leaper
