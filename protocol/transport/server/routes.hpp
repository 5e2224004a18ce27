#pragma once

// What each HTTP request gets.

#include <string>
#include <string_view>

#include "protocol/transport/server/channel.hpp"
#include "protocol/transport/server/settings.hpp"

namespace leaper::server {

struct Route {
  bool to_websocket = false;
  HttpReply reply{};      ///< Unless it goes to the WebSocket.
  std::string refusal{};  ///< For the log; empty if the request was fair.
};

/// `local_ip` is the address of this machine that the request came to.
Route route(const HttpRequest& request, std::string_view local_ip, const Settings& settings);

}  // namespace leaper::server
