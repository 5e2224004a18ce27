#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace leaper {

struct PgnToken {
  enum class Kind : std::uint8_t { tag, comment, move, glyph, open, close, result, end };

  Kind kind = Kind::end;
  int line = 1;
  std::string text{};   ///< A tag's name, or the comment, move, glyph or result as written.
  std::string value{};  ///< A tag's value.
};

/// Splits PGN into tokens, leaving out move numbers and comment lines. Throws LineError.
class PgnLexer {
 public:
  explicit PgnLexer(std::string_view bytes);

  PgnToken next();

 private:
  std::string_view rest() const { return std::string_view(text_).substr(offset_); }
  std::string_view take(std::size_t count);
  std::string_view take_until(std::string_view stops);
  std::string_view take_while(std::string_view allowed);

  void skip_filler();
  bool skip_move_number();
  PgnToken read_tag();
  std::string read_tag_value();
  PgnToken read_comment();

  std::string text_;
  std::size_t offset_ = 0;
  int line_ = 1;
  bool at_line_start_ = true;  ///< Only white space has been read from this line.
};

}  // namespace leaper
