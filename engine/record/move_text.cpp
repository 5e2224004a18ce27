#include "engine/record/move_text.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <string>

#include "engine/board/notation.hpp"
#include "engine/support/text.hpp"

namespace leaper {
namespace {

/// In lower case, without the marks for a capture, a threat or a win.
std::string without_marks(std::string_view text) {
  std::string bare = to_lower(text);
  std::erase_if(bare, [](char c) { return c == 'x' || c == '-' || c == '+' || c == '#'; });
  return bare;
}

/// Whether `origin`, a file, a rank, both or nothing, fits the square.
bool fits_origin(std::string_view origin, Square square) {
  return to_string(square).find(origin) != std::string::npos;
}

}  // namespace

Move parse_recorded_move(const Rules& rules, const Position& position, std::string_view text) {
  const std::string bare = without_marks(text);
  const bool has_target =
      bare.size() >= 3 && bare.size() <= 5 && square_from_name(bare.substr(bare.size() - 2));
  if (has_target && bare.size() == 4 && square_from_name(bare.substr(0, 2))) {
    return parse_move(rules, position, bare);
  }

  const auto named = has_target ? piece_from_letter(bare.front()) : std::nullopt;
  if (!named) throw std::invalid_argument(quote(text) + " is not a move such as a3a4 or Ea4");
  const Color side = position.side_to_move();
  const Animal animal = animal_of(*named);
  const Square from = position.square_of(side, animal);
  const std::string origin = bare.substr(1, bare.size() - 3);
  if (from == Square::none || !fits_origin(origin, from)) {
    throw std::invalid_argument(fmt::format("illegal move {}: {} has no {}{}", quote(text),
                                            to_string(side), to_string(animal),
                                            origin.empty() ? "" : " there"));
  }
  return parse_move(rules, position, to_string(from) + bare.substr(bare.size() - 2));
}

}  // namespace leaper
