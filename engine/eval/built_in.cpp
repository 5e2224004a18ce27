// The network and the policy that are compiled into the program.

#include <optional>
#include <string_view>

#include "engine/eval/network/network.hpp"
#include "engine/eval/policy/policy.hpp"

namespace leaper {

/// Defined by leaper_embed() in CMakeLists.txt.
std::optional<std::string_view> embedded_weights(std::string_view name);

const std::shared_ptr<const network::Network>& network::built_in() {
  static const auto decoded =
      std::make_shared<const Network>(decode(embedded_weights("network/default.lnn").value()));
  return decoded;
}

const std::shared_ptr<const policy::Policy>& policy::built_in() {
  static const auto decoded =
      std::make_shared<const Policy>(decode(embedded_weights("policy/default.lpn").value()));
  return decoded;
}

}  // namespace leaper
