#pragma once

// The clients of the soak. Each checks what the server says to it, and throws if that is wrong.

#include <chrono>
#include <span>
#include <string_view>

#include "tests/protocol/transport/server/running_server.hpp"

namespace leaper::testing {

inline constexpr std::string_view kSoakToken = "soak";

/// One client's stay. The number is its seed, and decides how it connects.
struct Visit {
  const RunningServer& server;
  unsigned number;

  Via via() const { return number % 2 == 0 ? Via::tcp : Via::websocket; }

  /// A session that has sent the token and been answered.
  Peer log_in() const;
};

struct ClientKind {
  std::string_view name;
  std::chrono::milliseconds pause;  ///< Between visits, so that the soak needs little of a core.
  void (*visit)(const Visit&);
};

std::span<const ClientKind> client_kinds();

/// Reads on to a `bestmove`, and throws unless that is legal at the start of a game.
void expect_first_move(Peer& peer);

}  // namespace leaper::testing
