#pragma once

// What the targets share.

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/engine.hpp"
#include "engine/support/text.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {

/// No parser throws a bare logic_error, so no target can take this for a refusal.
inline void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error("it does not hold that " + std::string(promise));
}

inline void require_printable(std::string_view line) {
  if (std::ranges::any_of(line, [](unsigned char c) { return c < ' ' || c == 0x7F; })) {
    require(false, "this has no control character: " + escape(line));
  }
}

/// What `parse` returns, or nothing if it throws a `Refusal`, which must say why in one line.
template <typename Refusal, typename Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const Refusal& refusal) {
    require(*refusal.what() != '\0', "a refusal gives a cause");
    require_printable(refusal.what());
    return std::nullopt;
  }
}

/// There is always at least one piece.
inline std::vector<std::string> split_at(char separator, std::string_view text) {
  std::vector<std::string> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.emplace_back(text.substr(0, end));
  }
  return pieces;
}

/// The only place where a target may write.
inline const TemporaryDirectory& scratch_folder() {
  static const TemporaryDirectory folder;
  return folder;
}

/// Searches a little, with a fresh engine so that a finding can be repeated.
inline void require_searchable(const Game& game, SearchRequest request = {}) {
  request.limits.nodes = 100;
  request.options.hash_megabytes = 1;
  const Move best = Engine().search(game, request).best;
  require(best ? game.legal_moves().contains(best) : game.legal_moves().empty(),
          "a search gives a legal move if there is one");
}

}  // namespace leaper::testing
