// A line of FEN, a line of rules, then a move on each line.

#include "engine/board/rule_choice.hpp"
#include "engine/record/move_text.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {
namespace {

bool play_written_move(Game& game, const std::string& text) {
  const auto plain = unless_refused<std::invalid_argument>(
      [&] { return parse_move(game.rules(), game.position(), text); });
  const auto recorded = unless_refused<std::invalid_argument>(
      [&] { return parse_recorded_move(game.rules(), game.position(), text); });
  require(!plain || (plain == recorded && to_string(*plain) == to_lower(text)),
          "a plain move means the same in a record, and is written as it was read");
  if (!recorded) return false;
  require(game.legal_moves().contains(*recorded), "a move that is read is legal");
  game.play(*recorded);
  return true;
}

}  // namespace

bool fuzz_position(std::string_view input) {
  std::vector<std::string> lines = split_at('\n', input);
  lines.resize(std::max<std::size_t>(lines.size(), 2));
  const auto setup = unless_refused<std::invalid_argument>([&] { return parse_fen(lines[0]); });
  const auto rules = unless_refused<std::invalid_argument>([&] { return parse_rules(lines[1]); });
  if (!setup || !rules) return false;
  require(parse_rules(to_string(*rules)) == *rules, "rules are read as they were written");

  Game game(*rules, *setup);
  for (std::size_t i = 2;; ++i) {
    const Setup again = parse_fen(game.fen());
    require(again.position == game.position() && again.move_number == game.move_number(),
            "a FEN is read as it was written");
    if (i == lines.size() || lines[i].empty()) break;
    if (!play_written_move(game, lines[i])) return false;
  }
  SearchRequest request;
  request.options.evaluation.uses_network = input.size() % 2 == 0;
  require_searchable(game, request);
  return true;
}

}  // namespace leaper::testing
