#pragma once

// What the server's logic needs from a connection. Asio and Beast stay behind these interfaces.
//
// All is called on the I/O thread. A handler is called once, later, on that thread, and must keep
// the channel alive until then. One read and one write may be under way at a time.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace leaper::server {

/// Why the server ends a conversation. The numbers are the WebSocket's close codes.
enum class Parting : std::uint16_t {
  finished = 1000,
  shutting_down = 1001,
  wrong_protocol = 1002,
  full = 1013,
  unauthorised = 4401,
  idle = 4408,
};

/// Carries protocol lines, on TCP or on a WebSocket.
class Channel {
 public:
  /// Small, because every idle connection holds one and no read may keep the others waiting.
  static constexpr std::size_t kReadBytes = 4096;

  enum class Input : std::uint8_t { bytes, ended, lost };
  using ReadHandler = std::function<void(Input, std::string_view bytes)>;
  using WriteHandler = std::function<void(bool written)>;

  virtual ~Channel() = default;

  virtual void read(ReadHandler handler) = 0;

  /// `lines` each end in '\n', and stay valid until the handler is called.
  virtual void write(std::string_view lines, WriteHandler handler) = 0;

  /// Says that no more will be written. Reading goes on until the peer has closed its side too.
  virtual void close(Parting parting, std::function<void()> handler) = 0;

  /// Closes the socket now, which fails whatever is under way.
  virtual void abort() = 0;
};

/// The parts of a request that the server looks at.
struct HttpRequest {
  bool malformed = false;
  std::string method{};
  std::string target{};
  std::string host{};
  std::optional<std::string> origin{};
  std::string if_none_match{};
  bool wants_websocket = false;
  bool keep_alive = false;
  bool is_followed = false;  ///< By a body, or by other bytes that were read along with it.
};

struct HttpReply {
  unsigned status = 200;
  std::vector<std::pair<std::string, std::string>> headers{};
  std::string body{};
  bool keep_alive = false;
};

/// Carries HTTP requests, until one of them turns it into a WebSocket.
class HttpChannel {
 public:
  /// Given nothing if the peer has gone.
  using RequestHandler = std::function<void(const std::optional<HttpRequest>&)>;
  using UpgradeHandler = std::function<void(std::unique_ptr<Channel>)>;

  virtual ~HttpChannel() = default;

  virtual void read(RequestHandler handler) = 0;
  virtual void write(HttpReply reply, Channel::WriteHandler handler) = 0;

  /// Answers the last request with a handshake. The handler gets the WebSocket, or null.
  virtual void upgrade(UpgradeHandler handler) = 0;

  /// Says that no more will be written, and throws input away until the peer has closed too.
  virtual void close(std::function<void()> handler) = 0;

  virtual void abort() = 0;
};

}  // namespace leaper::server
