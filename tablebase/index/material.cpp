#include "tablebase/index/material.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "engine/board/notation.hpp"
#include "engine/support/text.hpp"

namespace leaper::tb {
namespace {

[[noreturn]] void refuse_material(std::string_view text, std::string_view cause) {
  throw std::invalid_argument(fmt::format("material {}: {}", quote(text), cause));
}

AnimalSet parse_side(std::string_view text, std::string_view letters) {
  AnimalSet animals = 0;
  for (const char letter : letters) {
    const std::optional<Piece> piece = piece_from_letter(letter);
    if (!piece) {
      refuse_material(text, fmt::format("{} is not one of the letters RCWDPTLE",
                                        quote(std::string_view(&letter, 1))));
    }
    const Animal animal = animal_of(*piece);
    if (contains(animals, animal)) {
      refuse_material(text, fmt::format("a side has only one {}", to_string(animal)));
    }
    animals |= bit(animal);
  }
  if (animals == 0) refuse_material(text, "each side needs a piece");
  return animals;
}

}  // namespace

Material parse_material(std::string_view text) {
  const std::string_view letters = trim(text);
  const std::size_t v = letters.find_first_of("vV");
  if (v == std::string_view::npos) {
    refuse_material(text, "write White's letters, a v and Black's, as in RLvCE");
  }
  const Material material{
      {parse_side(text, letters.substr(0, v)), parse_side(text, letters.substr(v + 1))}};
  if (material.piece_count() > kMaxPieces) {
    refuse_material(text, fmt::format("a table has at most {} pieces", kMaxPieces));
  }
  return material;
}

std::string to_string(Material material) {
  std::string text;
  for (const Color color : kColors) {
    if (color == Color::black) text += 'v';
    for (const Animal animal : animals_in(material.animals[index_of(color)])) {
      text += letter_of(make_piece(Color::white, animal));
    }
  }
  return text;
}

std::vector<Material> materials_with(int pieces) {
  std::vector<Material> materials;
  for (unsigned white = 1; white < 1U << kAnimalCount; ++white) {
    for (unsigned black = 1; black < 1U << kAnimalCount; ++black) {
      const Material material{{static_cast<AnimalSet>(white), static_cast<AnimalSet>(black)}};
      if (material.piece_count() == pieces) materials.push_back(material);
    }
  }
  return materials;
}

std::vector<Material> materials_after_capture(Material material) {
  std::vector<Material> materials;
  for (const Piece victim : material.pieces()) {
    Material rest = material;
    AnimalSet& side = rest.animals[index_of(color_of(victim))];
    side ^= bit(animal_of(victim));
    if (side != 0) materials.push_back(rest);
  }
  return materials;
}

}  // namespace leaper::tb
