#include <filesystem>
#include <map>

#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {
namespace {

TEST_CASE("each fuzz target takes its good cases, refuses its bad ones, and finds no fault") {
  const std::map<std::string, bool (*)(std::string_view)> targets = {
      {"board", fuzz_board},
      {"formula", fuzz_formula},
      {"certificate", fuzz_certificate},
      {"checkpoint", fuzz_checkpoint},
      {"engine_output", fuzz_engine_output},
      {"network", fuzz_network},
      {"pgn", fuzz_pgn},
      {"policy", fuzz_policy},
      {"position", fuzz_position},
      {"protocol", fuzz_protocol},
      {"resume", fuzz_resume},
      {"settings", fuzz_settings},
      {"table", fuzz_table},
      {"training_games", fuzz_training_games}};

  for (const auto& [name, target] : targets) {
    int good_cases = 0;
    for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/cases/" + name)) {
      CAPTURE(file.path());
      const bool is_good = file.path().filename().string().starts_with("good-");
      CHECK(target(read_file(file.path())) == is_good);
      good_cases += is_good ? 1 : 0;
    }
    CAPTURE(name);
    CHECK(good_cases > 0);
  }
}

}  // namespace
}  // namespace leaper::testing
