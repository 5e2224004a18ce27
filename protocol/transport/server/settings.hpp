#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "protocol/transport/net/address.hpp"

namespace leaper::server {

/// Where the server listens and whom it admits. What a session may use is in the host's Limits.
struct Settings {
  std::string bind = "127.0.0.1";
  std::uint16_t port = net::kDefaultPort;  ///< 0 picks a free one, as for `http_port`.
  std::uint16_t http_port = net::kDefaultPort + 1;
  bool no_http = false;

  std::string token{};                       ///< Empty if clients need none.
  bool no_auth = false;                      ///< Allows any address without a token.
  std::vector<std::string> allowed_hosts{};  ///< Names under which browsers may reach the server.

  std::size_t max_sessions = 2000;
  std::size_t max_pending = 1024;  ///< Connections that have no session.

  std::chrono::seconds idle_timeout{1800};  ///< 0 for none.
  std::chrono::seconds auth_timeout{10};    ///< Also for each HTTP request and its reply.
};

/// Throws std::invalid_argument if the address is none, or would be open to others by accident.
void check(const Settings& settings);

enum class Severity : std::uint8_t { event, refusal };

/// Takes a line for the log. Any text from a client in it has been escaped.
using Log = std::function<void(Severity, const std::string&)>;

}  // namespace leaper::server
