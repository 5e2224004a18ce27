#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/board/notation.hpp"

namespace leaper {

/// The board between CECP's `edit` and `.`, which need not be a legal position until the end.
class XBoardEditor {
 public:
  explicit XBoardEditor(const Position& position);

  /// Whether the line has the shape of `Pa4`, which places a piece, or `xa4`, which removes one.
  static bool is_placement(std::string_view line);

  /// Takes a line of that shape. Throws std::invalid_argument if it names no piece.
  void place(std::string_view line);
  void clear() { squares_ = {}; }
  void change_colour() { colour_ = ~colour_; }

  /// Throws std::invalid_argument if the position is illegal.
  Setup finish() const;

 private:
  std::array<std::array<std::optional<Piece>, kFileCount>, kRankCount> squares_{};
  Color colour_ = Color::white;  ///< Of the pieces being placed.
  Color side_to_move_;
};

}  // namespace leaper
