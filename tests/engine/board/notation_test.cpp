#include "engine/board/notation.hpp"

#include "engine/support/text.hpp"
#include "tests/support/catch.hpp"

namespace leaper {
namespace {

std::string rewritten(std::string_view fen) {
  const Setup setup = parse_fen(fen);
  return to_fen(setup.position, setup.move_number);
}

TEST_CASE("a FEN is read generously and written in full") {
  const std::string board = "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L";
  CHECK(rewritten(kStartFen) == kStartFen);
  CHECK(rewritten(board + " w") == kStartFen);
  CHECK(rewritten("\xEF\xBB\xBF  " + board + "\t r \r") == kStartFen);
  CHECK(rewritten("l5t/1d3c1/r1j1w1e/7/7/7/E1W1J1R/1C3D1/T5L w") == kStartFen);
  CHECK(rewritten(board + " b 12 34") == board + " b - - 12 34");
  CHECK(rewritten("3C3/7/7/7/7/7/7/7/7 b") == "3C3/7/7/7/7/7/7/7/7 b - - 0 1");
}

TEST_CASE("a bad FEN is refused with its cause") {
  const auto [fen, cause] = GENERATE(table<std::string, std::string>({
      {"7/7/7/7/7/7/7/E5e w", "ranks"},
      {"7/7/7/7/7/7/7/7/E4e w", "files"},
      {"7/7/7/7/7/7/7/7/E6e w", "files"},
      {"7/7/7/7/7/7/7/7/K5e w", "'K'"},
      {"7/7/7/7/7/7/7/E6/E5e w", "two"},
      {"7/7/7/7/1E5/7/7/7/6e w", "water"},
      {"7/7/7/7/7/7/7/7/3E2e w", "own den"},
      {"3E3/7/7/7/7/7/7/7/3e3 w", "both dens"},
      {"7/7/7/7/7/7/7/7/7 w", "empty"},
      {"7/7/7/7/7/7/7/7/E5e x", "side"},
  }));
  CHECK_THROWS_WITH(parse_fen(fen), testing::containing(cause));
}

TEST_CASE("a move is read in either letter case, and must be legal") {
  const Position start = parse_fen(kStartFen).position;
  CHECK(to_string(parse_move(Rules(), start, "G3G4")) == "g3g4");
  for (const std::string_view bad : {"", "g3", "g3g4g5", "h3h4", "a9a8", "c3c4", "d5d6"}) {
    CHECK_THROWS_AS(parse_move(Rules(), start, bad), std::invalid_argument);
  }
}

TEST_CASE("quoted text cannot break a line or run on") {
  CHECK(escape("a\n\\\x1B") == R"(a\x0a\\\x1b)");
  CHECK(quote(std::string(10'000, 'x')).size() < 200);
}

TEST_CASE("an integer must be whole and in range") {
  CHECK(parse_integer("-7", "Depth", -9, 9) == -7);
  for (const std::string_view bad : {"", "10", "1.5", "3x", "99999999999999999999999"}) {
    CHECK_THROWS_WITH(parse_integer(bad, "Depth", -9, 9), testing::containing("Depth"));
  }
}

}  // namespace
}  // namespace leaper
