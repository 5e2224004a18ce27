#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace leaper::server {

/// Holds back what a client sends until its first line has shown that it may come in.
class Gate {
 public:
  enum class Verdict : std::uint8_t { undecided, admitted, speaks_http, no_token, wrong_token };

  /// An empty token admits any client that is no browser. The token must outlive the gate.
  explicit Gate(std::string_view token) : token_(token) {}

  /// Takes input, cut anywhere, for as long as the verdict is `undecided`.
  Verdict inspect(std::string_view bytes);

  /// What was held back, without the line that gave the token.
  std::string release() { return std::exchange(held_, {}); }

 private:
  Verdict check_token(std::string_view line) const;

  std::string_view token_;
  std::string held_;
};

}  // namespace leaper::server
