#include "protocol/dialects/dialects.hpp"

#include "engine/support/text.hpp"
#include "protocol/dialects/uci.hpp"
#include "protocol/dialects/ugi.hpp"
#include "protocol/dialects/xboard/dialect.hpp"

namespace leaper {

std::unique_ptr<Dialect> choose_dialect(std::string_view first_word) {
  if (equals_ignoring_case(first_word, "xboard")) return make_xboard_dialect();
  if (equals_ignoring_case(first_word, "ugi")) return std::make_unique<UgiDialect>();
  return std::make_unique<UciDialect>();
}

}  // namespace leaper
