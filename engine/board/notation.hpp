#pragma once

// Squares, pieces, moves and positions as text. Each parser throws std::invalid_argument.

#include <optional>
#include <string>
#include <string_view>

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"

namespace leaper {

inline constexpr std::string_view kStartFen = "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L w - - 0 1";

/// All that a FEN holds.
struct Setup {
  Position position;
  int move_number = 1;
};

Setup parse_fen(std::string_view fen);
std::string to_fen(const Position& position, int move_number = 1);

/// The legal move that `text`, such as "a3a4" in either letter case, names.
Move parse_move(const Rules& rules, const Position& position, std::string_view text);

std::optional<Square> square_from_name(std::string_view name);

/// Upper case is White. J is read as the panther.
std::optional<Piece> piece_from_letter(char letter);
char letter_of(Piece piece);

std::string to_string(Square square);
std::string to_string(Move move);  ///< "(none)" for no move.
std::string_view to_string(Color color);
std::string_view to_string(Animal animal);

}  // namespace leaper
