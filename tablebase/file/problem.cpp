#include "tablebase/file/problem.hpp"

#include <fmt/format.h>

#include <array>

#include "engine/board/types.hpp"
#include "engine/support/text.hpp"

namespace leaper::tb {

std::string to_string(const FileProblem& problem) {
  constexpr std::array<std::string_view, 6> kCauses = {"missing", "unreadable", "foreign",
                                                       "newer",   "truncated",  "damaged"};
  return fmt::format("{}: {}: {}", escape(problem.file.string()), kCauses[index_of(problem.cause)],
                     problem.detail);
}

}  // namespace leaper::tb
