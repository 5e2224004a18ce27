#pragma once

// Where a server is, as people write it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace leaper::net {

inline constexpr std::uint16_t kDefaultPort = 7979;

struct Address {
  std::string host;  ///< A name, or an IP address without brackets.
  std::uint16_t port = kDefaultPort;

  bool operator==(const Address&) const = default;
};

/// Reads `HOST:PORT`, `[IPV6]:PORT` or a host alone. Throws std::invalid_argument.
Address parse_address(std::string_view text);

/// The host that parse_address() would give, or nothing where it would throw.
std::optional<std::string> host_of(std::string_view text);

std::string to_string(const Address& address);

/// The one spelling of an IP address, with IPv4 inside IPv6 unwrapped; nothing for other text.
std::optional<std::string> canonical_ip(std::string_view host);

/// Whether `host` is an IP address that only this machine can reach.
bool is_loopback(std::string_view host);

}  // namespace leaper::net
