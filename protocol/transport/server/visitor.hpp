#pragma once

#include <memory>
#include <string>

#include "protocol/transport/server/channel.hpp"

namespace leaper::server {

class Lobby;

/// Answers the requests on an HTTP connection, and hands it to serve_client() if it becomes a
/// WebSocket. It came from `remote`, as ADDRESS:PORT, to this machine's address `local_ip`.
void serve_visitor(Lobby& lobby, std::unique_ptr<HttpChannel> channel, std::string remote,
                   std::string local_ip);

}  // namespace leaper::server
