#include "engine/record/pgn_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/board/rule_choice.hpp"
#include "engine/record/move_text.hpp"
#include "engine/record/text_file.hpp"
#include "engine/support/text.hpp"

namespace leaper {
namespace {

/// Calls `read`, and puts the line's number on its complaint.
template <typename Function>
auto on_line(int line, const Function& read) {
  try {
    return read();
  } catch (const std::invalid_argument& error) {
    throw LineError(line, error.what());
  }
}

int glyph_number(std::string_view text) {
  constexpr std::array<std::string_view, 6> kSuffixes = {"!", "?", "!!", "??", "!?", "?!"};
  for (std::size_t i = 0; i < kSuffixes.size(); ++i) {
    if (text == kSuffixes[i]) return static_cast<int>(i) + 1;
  }
  return static_cast<int>(parse_integer(text, "an annotation glyph", 0, 255));
}

void apply_tag(GameRecord& record, std::string_view name, std::string_view value) {
  if (record.tags.size() >= kMaxTags) {
    throw std::invalid_argument(fmt::format("a game may have at most {} tags", kMaxTags));
  }
  record.set_tag(name, value);
  if (equals_ignoring_case(name, "FEN")) record.start = parse_fen(value);
  if (equals_ignoring_case(name, "Rules") && !value.empty()) record.rules = parse_rules(value);
  if (equals_ignoring_case(name, "Result")) {
    record.result = result_from_text(value).value_or(GameResult::unfinished);
  }
}

RecordedMove& latest_move(MoveLine& line, const PgnToken& token) {
  if (line.moves.empty()) throw LineError(token.line, quote(token.text) + " must follow a move");
  return line.moves.back();
}

}  // namespace

PgnReader::PgnReader(std::string_view bytes, const Rules& default_rules)
    : lexer_(bytes), default_rules_(default_rules) {}

std::optional<GameRecord> PgnReader::next() {
  if (token_.kind == Kind::result) advance();
  GameRecord record{.rules = default_rules_};
  for (; token_.kind == Kind::comment; advance()) {
    append_comment(record.main_line.preface, token_.text);
  }
  if (token_.kind == Kind::end) return std::nullopt;

  game_line_ = token_.line;
  read_tags(record);
  if (record.tag("SetUp") == "1" && !record.tag("FEN")) {
    throw LineError(game_line_, "a game with SetUp 1 needs a FEN tag");
  }
  read_line(record.main_line, record.rules, record.start.position, 0);
  if (token_.kind == Kind::close) throw LineError(token_.line, "')' closes nothing");
  if (token_.kind == Kind::result && token_.text != "*") {
    record.result = *result_from_text(token_.text);
  }
  return record;
}

void PgnReader::read_tags(GameRecord& record) {
  for (; token_.kind == Kind::tag || token_.kind == Kind::comment; advance()) {
    if (token_.kind == Kind::comment) {
      append_comment(record.main_line.preface, token_.text);
    } else if (record.tag(token_.text) && (equals_ignoring_case(token_.text, "Event") ||
                                           equals_ignoring_case(token_.text, "FEN"))) {
      return;  // This game has neither moves nor a result, and the next one starts here.
    } else {
      on_line(token_.line, [&] { apply_tag(record, token_.text, token_.value); });
    }
  }
}

void PgnReader::read_line(MoveLine& line, const Rules& rules, Position position, int depth) {
  Position previous = position;
  std::vector<int> leading_glyphs;  // Those before the first move, which is given them.
  for (;; advance()) {
    if (token_.kind == Kind::move) {
      if (line.moves.size() >= kMaxGamePlies) {
        throw LineError(token_.line,
                        fmt::format("a game may have at most {} plies", kMaxGamePlies));
      }
      const Move move =
          on_line(token_.line, [&] { return parse_recorded_move(rules, position, token_.text); });
      line.moves.push_back({.move = move, .glyphs = std::exchange(leading_glyphs, {})});
      previous = position;
      position.play(move);
    } else if (token_.kind == Kind::comment) {
      append_comment(line.moves.empty() ? line.preface : line.moves.back().comment, token_.text);
    } else if (token_.kind == Kind::glyph) {
      const int glyph = on_line(token_.line, [&] { return glyph_number(token_.text); });
      (line.moves.empty() ? leading_glyphs : line.moves.back().glyphs).push_back(glyph);
    } else if (token_.kind == Kind::open) {
      RecordedMove& replaced = latest_move(line, token_);
      replaced.variations.push_back(read_variation(rules, previous, depth + 1));
    } else {
      return;
    }
  }
}

MoveLine PgnReader::read_variation(const Rules& rules, const Position& position, int depth) {
  const int first_line = token_.line;
  if (depth > kMaxVariationDepth) {
    throw LineError(first_line,
                    fmt::format("variations may be nested at most {} deep", kMaxVariationDepth));
  }
  advance();
  MoveLine variation;
  read_line(variation, rules, position, depth);
  if (token_.kind == Kind::result) advance();
  if (token_.kind != Kind::close) throw LineError(first_line, "a variation is not closed");
  return variation;
}

}  // namespace leaper
