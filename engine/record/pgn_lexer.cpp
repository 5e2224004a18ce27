#include "engine/record/pgn_lexer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/record/game_record.hpp"
#include "engine/record/text_file.hpp"
#include "engine/support/text.hpp"

namespace leaper {
namespace {

constexpr std::string_view kBlanks = " \t\v\f";
constexpr std::string_view kBlanksAndLineEnds = " \t\v\f\n";
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kWordEnds = " \t\v\f\n{}()[];$!?*,.";
constexpr std::string_view kDecimalDraw = "0.5-0.5";

std::string with_single_spaces(std::string_view text) {
  return fmt::format("{}", fmt::join(split_words(text), " "));
}

}  // namespace

PgnLexer::PgnLexer(std::string_view bytes) : text_(decode_text(bytes)) {}

PgnToken PgnLexer::next() {
  using enum PgnToken::Kind;
  skip_filler();
  if (rest().empty()) return {end, line_};
  at_line_start_ = false;
  switch (rest().front()) {
    case '[':
      return read_tag();
    case '{':
      return read_comment();
    case ';':
      return {comment, line_, with_single_spaces(take_until("\n").substr(1))};
    case '(':
      return {open, line_, std::string(take(1))};
    case ')':
      return {close, line_, std::string(take(1))};
    case '*':
      return {result, line_, std::string(take(1))};
    case '!':
    case '?':
      return {glyph, line_, std::string(take_while("!?"))};
    case '$':
      take(1);
      return {glyph, line_, std::string(take_while(kDigits))};
    case '}':
    case ']':
      throw LineError(line_, quote(take(1)) + " closes nothing");
    default:
      const std::string_view word =
          rest().starts_with(kDecimalDraw) ? take(kDecimalDraw.size()) : take_until(kWordEnds);
      return {result_from_text(word) ? result : move, line_, std::string(word)};
  }
}

std::string_view PgnLexer::take(std::size_t count) {
  const std::string_view taken = rest().substr(0, count);
  offset_ += taken.size();
  line_ += static_cast<int>(std::ranges::count(taken, '\n'));
  return taken;
}

std::string_view PgnLexer::take_until(std::string_view stops) {
  return take(rest().find_first_of(stops));
}

std::string_view PgnLexer::take_while(std::string_view allowed) {
  return take(rest().find_first_not_of(allowed));
}

void PgnLexer::skip_filler() {
  while (true) {
    take_while(kBlanks);
    if (rest().starts_with('\n')) {
      take(1);
      at_line_start_ = true;
    } else if (at_line_start_ && is_comment_line(rest())) {
      take_until("\n");
    } else if (skip_move_number() || !take_while(".,").empty()) {
      at_line_start_ = false;
    } else {
      return;
    }
  }
}

bool PgnLexer::skip_move_number() {
  const std::size_t digits = std::min(rest().find_first_not_of(kDigits), rest().size());
  const bool ends_word =
      digits == rest().size() || kWordEnds.find(rest()[digits]) != std::string_view::npos;
  if (digits == 0 || !ends_word || rest().starts_with(kDecimalDraw)) return false;
  take(digits);
  return true;
}

PgnToken PgnLexer::read_tag() {
  PgnToken token{PgnToken::Kind::tag, line_};
  take(1);
  take_while(kBlanksAndLineEnds);
  token.text = take_until(" \t\v\f\n\"]");
  take_while(kBlanksAndLineEnds);
  if (!is_tag_name(token.text) || !rest().starts_with('"')) {
    throw LineError(token.line, "a tag must look like [Name \"value\"]");
  }
  take(1);
  token.value = single_line(read_tag_value());
  return token;
}

std::string PgnLexer::read_tag_value() {
  std::string value;
  while (!rest().empty() && !rest().starts_with('\n')) {
    if (rest().starts_with("\\\"") || rest().starts_with("\\\\")) {
      value += take(2).back();
    } else if (!rest().starts_with('"')) {
      value += take(1);
    } else {
      // Many programs leave inner quotes bare, so only the one before the bracket ends the value.
      take(1);
      const std::size_t next = rest().find_first_not_of(kBlanksAndLineEnds);
      if (next != std::string_view::npos && rest()[next] == ']') {
        take(next + 1);
        return value;
      }
      value += '"';
    }
  }
  throw LineError(line_, "a tag is not closed");
}

PgnToken PgnLexer::read_comment() {
  const int first_line = line_;
  take(1);
  const std::string_view text = take_until("}");
  // Without this test a lost brace would silently swallow the start of the next game.
  if (take(1).empty() || text.find("\n[Event \"") != std::string_view::npos) {
    throw LineError(first_line, "a comment is not closed");
  }
  return {PgnToken::Kind::comment, first_line, with_single_spaces(text)};
}

}  // namespace leaper
