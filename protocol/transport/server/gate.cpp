#include "protocol/transport/server/gate.hpp"

#include <algorithm>

#include "engine/support/text.hpp"
#include "protocol/transport/net/token.hpp"

namespace leaper::server {
namespace {

/// A longer first line is judged by its start.
constexpr std::size_t kMaxHeldBytes = 4 * net::kMaxTokenBytes;

constexpr std::string_view kTlsHandshake = "\x16\x03";

/// Either end of a request line gives it away. The start must be enough, since a page can make
/// the URL as long as it likes.
bool is_http_request(std::string_view line) {
  const auto words = split_words(line);
  if (words.size() < 2) return false;
  const bool method_first =
      std::ranges::all_of(words[0], [](char c) { return c >= 'A' && c <= 'Z'; });
  return (method_first && (words[1].starts_with('/') || words[1].starts_with("http"))) ||
         (words.size() == 3 && words[2].starts_with("HTTP/"));
}

}  // namespace

Gate::Verdict Gate::inspect(std::string_view bytes) {
  held_ += bytes;
  // Blank lines, with the white space and any byte-order mark before the first word.
  const std::string_view text = trim(held_);
  held_.erase(0,
              text.empty() ? held_.size() : static_cast<std::size_t>(text.data() - held_.data()));
  if (held_.starts_with(kTlsHandshake)) return Verdict::speaks_http;

  const std::size_t end = held_.find('\n');
  if (end == std::string::npos && held_.size() < kMaxHeldBytes) return Verdict::undecided;

  const std::string_view line = std::string_view(held_).substr(0, end);
  if (is_http_request(line)) return Verdict::speaks_http;
  if (token_.empty()) return Verdict::admitted;

  const Verdict verdict = check_token(line);
  held_.erase(0, line.size() + 1);
  return verdict;
}

Gate::Verdict Gate::check_token(std::string_view line) const {
  const auto words = split_words(line);
  if (words.empty() || !equals_ignoring_case(words[0], "auth")) return Verdict::no_token;
  const std::string_view offered = trim(trim(line).substr(words[0].size()));
  return net::matches_token(offered, token_) ? Verdict::admitted : Verdict::wrong_token;
}

}  // namespace leaper::server
