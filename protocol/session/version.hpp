#pragma once

#include <string_view>

namespace leaper {

/// Such as "Leaper 0.1.0".
std::string_view name_and_version();

}  // namespace leaper
