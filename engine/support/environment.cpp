#include "engine/support/environment.hpp"

#include <cstdlib>

namespace leaper {

std::string_view environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::filesystem::path user_folder(const char* variable, std::string_view in_home) {
  const std::filesystem::path chosen = environment_variable(variable);
  const std::filesystem::path home = environment_variable("HOME");
  // The XDG specification has a relative or empty path ignored.
  if (chosen.is_absolute()) return chosen / "leaper";
  return home.is_absolute() ? home / in_home / "leaper" : "";
}

}  // namespace leaper
