#pragma once

#include <optional>
#include <string_view>

#include "engine/record/game_record.hpp"
#include "engine/record/pgn_lexer.hpp"

namespace leaper {

inline constexpr int kMaxVariationDepth = 100;
inline constexpr int kMaxTags = 1'000;

/// Reads games one at a time and checks every move, in variations too. Throws LineError.
class PgnReader {
 public:
  /// `default_rules` apply to a game that has no Rules tag.
  explicit PgnReader(std::string_view bytes, const Rules& default_rules = Rules());

  /// Nothing at the end of the text.
  std::optional<GameRecord> next();

  /// The line on which the latest game starts.
  int game_line() const { return game_line_; }

 private:
  using Kind = PgnToken::Kind;

  void advance() { token_ = lexer_.next(); }
  void read_tags(GameRecord& record);
  void read_line(MoveLine& line, const Rules& rules, Position position, int depth);
  MoveLine read_variation(const Rules& rules, const Position& position, int depth);

  PgnLexer lexer_;
  Rules default_rules_;
  /// A result stays here until the next game is asked for, so a fault after it spoils only that.
  PgnToken token_{.kind = Kind::result};
  int game_line_ = 1;
};

}  // namespace leaper
