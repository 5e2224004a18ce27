#include "engine/support/text.hpp"

#include "tests/support/catch.hpp"

namespace leaper {
namespace {

TEST_CASE("a decimal number is read whole and within its range, or refused by name") {
  CHECK(parse_decimal("0.25", "the rate", 0, 1) == 0.25);
  CHECK(parse_decimal("1e-3", "the rate", 0, 1) == 0.001);
  CHECK(parse_decimal("-2", "elo0", -5, 5) == -2);
  for (const char* text : {"", "nan", "inf", "0.5x", "0,5", "1.01", "-0.1", "1e999"}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(parse_decimal(text, "the rate", 0, 1),
                      "the rate must be a number from 0 to 1, not " + quote(text));
  }
}

}  // namespace
}  // namespace leaper
