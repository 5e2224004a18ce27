#include "protocol/transport/server/lobby.hpp"

#include <fmt/core.h>

namespace leaper::server {

Lobby::Lobby(Settings settings, Host& host, Log log)
    : settings_(std::move(settings)), host_(host), log_(std::move(log)) {}

Lobby::~Lobby() {
  for (const auto& connection : everyone()) connection->drop("the server failed");
}

void Lobby::log(Severity severity, std::string_view peer, std::string_view text) const {
  log_(severity, fmt::format("{} {}", peer, text));
}

Lobby::Ticket Lobby::enter(std::shared_ptr<Connection> connection) {
  // Refusing the newest instead would let a few silent sockets lock everybody out.
  while (!pending_.empty() && pending_.size() >= settings_.max_pending) {
    pending_.extract(pending_.begin()).mapped()->drop("too many connections are pending");
  }
  pending_.emplace(++last_ticket_, std::move(connection));
  return last_ticket_;
}

bool Lobby::take_seat(Ticket ticket) {
  if (seated_.size() >= settings_.max_sessions) return false;
  seated_.insert(pending_.extract(ticket));
  return true;
}

void Lobby::give_up_seat(Ticket ticket) { pending_.insert(seated_.extract(ticket)); }

void Lobby::leave(Ticket ticket) {
  seated_.erase(ticket);
  pending_.erase(ticket);
}

void Lobby::tick() {
  for (const auto& connection : everyone()) connection->tick();
}

void Lobby::shut_down() {
  for (const auto& connection : everyone()) connection->shut_down();
}

std::vector<std::shared_ptr<Connection>> Lobby::everyone() const {
  std::vector<std::shared_ptr<Connection>> all;
  all.reserve(seated_.size() + pending_.size());
  for (const auto& [ticket, connection] : seated_) all.push_back(connection);
  for (const auto& [ticket, connection] : pending_) all.push_back(connection);
  return all;
}

}  // namespace leaper::server
