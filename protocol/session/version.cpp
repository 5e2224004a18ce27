#include "protocol/session/version.hpp"

namespace leaper {

std::string_view name_and_version() { return "Leaper " LEAPER_VERSION; }

}  // namespace leaper
