#include "protocol/cli/subcommands.hpp"

#include "protocol/cli/connect.hpp"
#include "protocol/cli/serve.hpp"

namespace leaper {

std::span<const SubcommandEntry> subcommands() {
  static const std::vector<SubcommandEntry> table = {
      {"serve", "Serve the protocol on TCP, and the board in a browser", make_serve},
      {"connect", "Join stdin and stdout to a server", make_connect},
  };
  return table;
}

}  // namespace leaper
