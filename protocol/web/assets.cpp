#include "protocol/web/assets.hpp"

#include <algorithm>

#include "protocol/web/embedded.hpp"

namespace leaper::web {

std::optional<Asset> find_asset(std::string_view path) {
  const auto assets = embedded_assets();
  const auto found = std::ranges::find(assets, path == "/" ? "/index.html" : path, &Asset::path);
  return found == assets.end() ? std::nullopt : std::optional(*found);
}

}  // namespace leaper::web
