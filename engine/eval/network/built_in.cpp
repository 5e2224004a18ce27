#include "engine/eval/network/network.hpp"

// The assembler copies the file in far faster than a compiler would parse it as an array.
asm(".pushsection .rodata\n"
    "leaper_network_start: .incbin \"" LEAPER_NETWORK_FILE
    "\"\n"
    "leaper_network_end: .balign 4\n"
    "leaper_network_size: .int leaper_network_end - leaper_network_start\n"
    ".popsection");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): only the assembler knows the size.
extern "C" __attribute__((visibility("hidden"))) const char leaper_network_start[];
extern "C" __attribute__((visibility("hidden"))) const std::uint32_t leaper_network_size;

namespace leaper::network {

const std::shared_ptr<const Network>& built_in() {
  static const auto network =
      std::make_shared<const Network>(decode({leaper_network_start, leaper_network_size}));
  return network;
}

}  // namespace leaper::network
