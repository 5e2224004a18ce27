#include "protocol/session/command.hpp"

#include <stdexcept>

#include "engine/support/text.hpp"
#include "protocol/session/dialect.hpp"

namespace leaper {

std::vector<std::string_view> Call::words() const { return split_words(arguments()); }

void Call::expect_no_arguments() const {
  if (!arguments().empty()) {
    throw std::invalid_argument("this command takes no arguments, but got " + quote(arguments()));
  }
}

void Call::progress(std::string_view text) { report(dialect().remark(text)); }

}  // namespace leaper
