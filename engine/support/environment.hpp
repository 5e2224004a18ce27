#pragma once

#include <filesystem>
#include <string_view>

namespace leaper {

/// An environment variable's value; empty if it is not set.
std::string_view environment_variable(const char* name);

/// Leaper's folder under an XDG variable, or else under `in_home`; empty if there is no home.
std::filesystem::path user_folder(const char* variable, std::string_view in_home);

}  // namespace leaper
