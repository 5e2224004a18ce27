#pragma once

#include <memory>
#include <string>

#include "protocol/transport/server/channel.hpp"

namespace leaper::server {

class Lobby;

/// Gives a channel a session, under the lobby's token, limits and timeouts. TCP and WebSocket
/// clients differ in nothing but their channel. `peer` names the client in the log.
void serve_client(Lobby& lobby, std::unique_ptr<Channel> channel, std::string peer);

}  // namespace leaper::server
