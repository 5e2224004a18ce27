#pragma once

// Each target gives any bytes to a parser, uses what comes out, and returns whether the parser took
// them. An exception that leaves a target is a fault.

#include <string_view>

namespace leaper::testing {

bool fuzz_board(std::string_view input);
bool fuzz_certificate(std::string_view input);
bool fuzz_checkpoint(std::string_view input);
bool fuzz_engine_output(std::string_view input);
bool fuzz_formula(std::string_view input);
bool fuzz_network(std::string_view input);
bool fuzz_pgn(std::string_view input);
bool fuzz_policy(std::string_view input);
bool fuzz_position(std::string_view input);
bool fuzz_protocol(std::string_view input);
bool fuzz_resume(std::string_view input);
bool fuzz_settings(std::string_view input);
bool fuzz_table(std::string_view input);
bool fuzz_training_games(std::string_view input);

}  // namespace leaper::testing
