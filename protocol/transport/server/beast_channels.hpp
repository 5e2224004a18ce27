#pragma once

#include <memory>

#include "protocol/transport/server/channel.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's name.
}

namespace leaper::server {

/// Takes over the connected socket `fd`, if it returns.
std::unique_ptr<HttpChannel> make_http_channel(boost::asio::io_context& context, int fd, bool ipv6);

}  // namespace leaper::server
