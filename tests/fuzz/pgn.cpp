// A file of games or of openings.

#include "engine/record/opening_file.hpp"
#include "engine/record/pgn_reader.hpp"
#include "engine/record/pgn_writer.hpp"
#include "engine/record/text_file.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {
namespace {

/// Moves, glyphs and variations, but not comments, which the writer may tidy.
std::string skeleton_of(const MoveLine& line) {
  std::string text;
  for (const RecordedMove& recorded : line.moves) {
    text += to_string(recorded.move);
    for (const int glyph : recorded.glyphs) text += '$' + std::to_string(glyph);
    for (const MoveLine& variation : recorded.variations) {
      if (!variation.moves.empty()) text += '(' + skeleton_of(variation) + ')';
    }
  }
  return text;
}

GameRecord written_and_read(const GameRecord& record) {
  PgnReader reader(to_pgn(record));
  const std::optional<GameRecord> again = reader.next();
  require(again && !reader.next(), "one game is written as one game");
  require(again->game().fen() == record.game().fen() && again->rules == record.rules &&
              again->result == record.result &&
              skeleton_of(again->main_line) == skeleton_of(record.main_line),
          "a game is read as it was written");
  return *again;
}

std::vector<GameRecord> all_games_in(std::string_view bytes) {
  std::vector<GameRecord> games;
  PgnReader reader(bytes);
  while (auto record = reader.next()) games.push_back(std::move(*record));
  return games;
}

}  // namespace

bool fuzz_pgn(std::string_view input) {
  const std::string text = decode_text(input);
  require(decode_text(text) == text, "decoded text needs no more decoding");

  const auto games = unless_refused<LineError>([&] { return all_games_in(input); });
  for (const GameRecord& record : games.value_or(std::vector<GameRecord>())) {
    const GameRecord tidy = written_and_read(record);
    require(to_pgn(written_and_read(tidy)) == to_pgn(tidy), "a tidied game changes no further");
  }

  const Rules rules;
  const auto openings = unless_refused<LineError>([&] { return read_openings(input, rules); });
  for (const Opening& opening : openings.value_or(std::vector<Opening>())) {
    require(!opening.game(rules).outcome(), "an opening leaves a game to play");
  }
  return games || openings;
}

}  // namespace leaper::testing
