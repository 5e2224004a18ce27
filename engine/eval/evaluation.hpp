#pragma once

#include <memory>

namespace leaper {

namespace network {
struct Network;
}

namespace policy {
struct Policy;
}

/// Which evaluation and which policy to use.
struct Evaluation {
  bool uses_network = true;                           ///< If not, the handcrafted terms.
  std::shared_ptr<const network::Network> network{};  ///< Null for the built-in one.
  std::shared_ptr<const policy::Policy> policy{};     ///< Likewise.

  /// `network`, or else the built-in one.
  const std::shared_ptr<const network::Network>& chosen_network() const;
  const std::shared_ptr<const policy::Policy>& chosen_policy() const;

  bool operator==(const Evaluation&) const = default;
};

}  // namespace leaper
