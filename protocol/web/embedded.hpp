#pragma once

#include <span>

#include "protocol/web/assets.hpp"

namespace leaper::web {

/// Defined in the source that embed.cmake writes.
std::span<const Asset> embedded_assets();

}  // namespace leaper::web
