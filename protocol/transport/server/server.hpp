#pragma once

#include <memory>
#include <optional>

#include "protocol/transport/server/settings.hpp"

namespace leaper {
class Host;
}

namespace leaper::server {

/// Serves the host's sessions on TCP and WebSocket, and the page on HTTP.
class Server {
 public:
  /// Starts to listen, and takes over SIGINT and SIGTERM. Throws what check() throws, and
  /// std::runtime_error if a port cannot be had.
  Server(const Settings& settings, Host& host, Log log);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  net::Address tcp_address() const;
  std::optional<net::Address> http_address() const;

  /// Makes the calling thread the one I/O thread. Returns after either signal, once every running
  /// search has sent its move.
  void run();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace leaper::server
