#include "protocol/dialects/xboard/editor.hpp"

#include <stdexcept>
#include <string>

#include "engine/support/text.hpp"

namespace leaper {

XBoardEditor::XBoardEditor(const Position& position) : side_to_move_(position.side_to_move()) {
  for (int rank = 0; rank < kRankCount; ++rank) {
    for (int file = 0; file < kFileCount; ++file) {
      squares_[rank][file] = position.piece_on(make_square(file, rank));
    }
  }
}

bool XBoardEditor::is_placement(std::string_view line) {
  return line.size() == 3 && square_from_name(line.substr(1));
}

void XBoardEditor::place(std::string_view line) {
  const std::optional<Piece> named = piece_from_letter(line.front());
  if (!named && to_lower(line.front()) != 'x') throw std::invalid_argument("unknown piece");
  const Square square = *square_from_name(line.substr(1));
  squares_[rank_of(square)][file_of(square)] =
      named ? std::optional(make_piece(colour_, animal_of(*named))) : std::nullopt;
}

Setup XBoardEditor::finish() const {
  // By way of a FEN, so that one place judges what is legal.
  std::string fen;
  for (int rank = kRankCount - 1; rank >= 0; --rank) {
    for (const std::optional<Piece>& piece : squares_[rank]) fen += piece ? letter_of(*piece) : '1';
    fen += rank > 0 ? '/' : ' ';
  }
  return parse_fen(fen + (side_to_move_ == Color::white ? 'w' : 'b'));
}

}  // namespace leaper
