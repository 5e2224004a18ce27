#include "protocol/transport/net/address.hpp"
#include "protocol/transport/net/token.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::net {
namespace {

using testing::containing;
using namespace std::string_view_literals;

std::string token_in(std::string_view bytes) {
  const testing::TemporaryDirectory folder;
  testing::write_file(folder / "token", bytes);
  return read_token_file(folder / "token");
}

}  // namespace

TEST_CASE("an address is a host with or without a port, in either IP version") {
  CHECK(parse_address("example.org:80") == Address{"example.org", 80});
  CHECK(parse_address(" 127.0.0.1 ") == Address{"127.0.0.1", 7979});
  CHECK(parse_address("[::1]:65535") == Address{"::1", 65535});
  CHECK(parse_address("[::1]") == Address{"::1", 7979});
  CHECK(parse_address("fe80::1%eth0") == Address{"fe80::1%eth0", 7979});
  CHECK(to_string(Address{"::1", 5}) == "[::1]:5");
  CHECK(to_string(Address{"localhost", 5}) == "localhost:5");
}

TEST_CASE("a bad address is refused with the cause") {
  for (const auto* text : {"", ":80", "[::1", "[::1]x", "[]:80", "a b:80", "a/b", "me@host:80"}) {
    CHECK_THROWS_WITH(parse_address(text), containing("is no address"));
  }
  for (const auto* text : {"host:", "host:0", "host:65536", "host:http", "[::1]:-1"}) {
    CHECK_THROWS_WITH(parse_address(text), containing("the port"));
  }
}

TEST_CASE("only IP addresses count as loopback, however they are spelt") {
  for (const auto* host : {"127.0.0.1", "127.9.9.9", "::1", "0:0::0001", "::ffff:127.0.0.1"}) {
    CHECK(is_loopback(host));
  }
  for (const auto* host : {"", "0.0.0.0", "::", "::ffff:192.0.2.1", "127.0.0.1.example.org",
                           "128.0.0.1", "::127.0.0.1"}) {
    CHECK_FALSE(is_loopback(host));
  }
}

TEST_CASE("a token matches itself and nothing else") {
  CHECK(matches_token("secret", "secret"));
  for (const auto offered : {""sv, "s"sv, "secre"sv, "Secret"sv, "secreT"sv, "secrets"sv,
                             "secretsecret"sv, "secret\0"sv}) {
    CHECK_FALSE(matches_token(offered, "secret"));
  }
  CHECK_FALSE(matches_token("", ""));
}

TEST_CASE("a token file reads the same however it was saved") {
  for (const auto* bytes : {"a b+/=", "a b+/=\n",
                            "\xEF\xBB\xBF"
                            "a b+/=\r\n",
                            "\n\t a b+/= \n\n"}) {
    CHECK(token_in(bytes) == "a b+/=");
  }
  CHECK(token_in(std::string(kMaxTokenBytes, 'x')).size() == kMaxTokenBytes);
}

TEST_CASE("a bad token file is refused with the cause, and its secret is not shown") {
  CHECK_THROWS_WITH(token_in(" \n"), containing("empty"));
  CHECK_THROWS_WITH(token_in("hush\nhush"), containing("one line") && !containing("hush"));
  CHECK_THROWS_WITH(token_in("\xFF\xFEh\0u\0"sv), containing("UTF-16"));
  CHECK_THROWS_WITH(token_in("caf\xC3\xA9"), containing("ASCII"));
  CHECK_THROWS_WITH(token_in(std::string(kMaxTokenBytes + 1, 'x')), containing("at most"));
  CHECK_THROWS_WITH(token_in("x" + std::string(100'000, ' ') + "y"), containing("at most"));

  const testing::TemporaryDirectory folder;
  CHECK_THROWS_WITH(read_token_file(folder / "missing"), containing("No such file"));
  CHECK_THROWS_WITH(read_token_file(folder.path()), containing("directory"));
}

}  // namespace leaper::net
