#pragma once

// Everyone who is connected, and what they share. Other threads may use only its mailbox.

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/transport/server/mailbox.hpp"
#include "protocol/transport/server/settings.hpp"

namespace leaper {
class Host;
}

namespace leaper::server {

/// Timeouts count ticks rather than read a clock, so that a server which was suspended does not
/// wake to find that all its clients have run out of time.
inline constexpr std::chrono::milliseconds kTick{250};

class Connection {
 public:
  virtual ~Connection() = default;

  virtual void tick() = 0;

  /// Ends soon, and with good manners.
  virtual void shut_down() = 0;

  /// Ends now, and leaves the lobby.
  virtual void drop(std::string_view cause) = 0;
};

/// A connection is pending until it has a seat, which is the right to a session. The two are capped
/// apart, so that those who have no token cannot take the place of those who have.
class Lobby {
 public:
  using Ticket = std::uint64_t;

  Lobby(Settings settings, Host& host, Log log);
  ~Lobby();  ///< Drops whoever is left.
  Lobby(const Lobby&) = delete;
  Lobby& operator=(const Lobby&) = delete;

  const Settings& settings() const { return settings_; }
  Host& host() const { return host_; }
  Mailbox& mailbox() { return mailbox_; }
  void log(Severity severity, std::string_view peer, std::string_view text) const;

  /// Adds a pending connection. If there are too many, the oldest makes room.
  Ticket enter(std::shared_ptr<Connection> connection);

  /// False if every seat is taken.
  bool take_seat(Ticket ticket);
  void give_up_seat(Ticket ticket);
  void leave(Ticket ticket);

  std::size_t seated() const { return seated_.size(); }
  bool empty() const { return seated_.empty() && pending_.empty(); }

  /// Passed on to every connection.
  void tick();
  void shut_down();

 private:
  using Connections = std::map<Ticket, std::shared_ptr<Connection>>;

  /// A copy, since a connection may move or leave when its turn comes.
  std::vector<std::shared_ptr<Connection>> everyone() const;

  Settings settings_;
  Host& host_;
  Mailbox mailbox_;
  Log log_;
  Ticket last_ticket_ = 0;
  Connections pending_;
  Connections seated_;
};

}  // namespace leaper::server
