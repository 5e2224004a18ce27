#include "protocol/commands/knight/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "engine/support/text.hpp"
#include "protocol/session/words.hpp"

namespace leaper {

std::string_view KnightWords::option(std::initializer_list<std::string_view> allowed) {
  if (first_word(rest_).empty()) return {};
  const std::span<const std::string_view> names(allowed);
  const std::string_view name = names[one_of("option", names)];
  if (std::ranges::count(options_given_, name) > 0) {
    throw std::invalid_argument(fmt::format("{} is given twice", name));
  }
  options_given_.push_back(name);
  return name;
}

std::int64_t KnightWords::integer(std::string_view what, std::int64_t min, std::int64_t max) {
  return parse_integer(take(what), what, min, max);
}

puzzles::Piece KnightWords::piece() {
  if (first_word(rest_).find_first_of("+-0123456789") == 0) {
    const std::int64_t a = integer("the piece's first leg", 0, puzzles::kMaxLeg);
    const std::int64_t b = integer("the piece's second leg", 0, puzzles::kMaxLeg);
    return {a, b};
  }
  std::array<std::string_view, puzzles::kNamedPieces.size()> names;
  std::ranges::transform(puzzles::kNamedPieces, names.begin(), &puzzles::NamedPiece::name);
  const puzzles::NamedPiece& named = puzzles::kNamedPieces[one_of("piece", names)];
  return {named.short_leg, named.long_leg};
}

puzzles::Numbering KnightWords::numbering() {
  std::array<std::string_view, puzzles::kNumberings.size()> names;
  std::ranges::transform(puzzles::kNumberings, names.begin(), puzzles::name_of);
  return puzzles::kNumberings[one_of("board", names)];
}

puzzles::PictureFormat KnightWords::picture_format() {
  constexpr std::array<std::string_view, 2> kNames{"png", "svg"};
  return one_of("picture format", kNames) == 0 ? puzzles::PictureFormat::png
                                               : puzzles::PictureFormat::svg;
}

std::string_view KnightWords::take(std::string_view what) {
  const std::string_view word = take_word(rest_);
  if (word.empty()) throw std::invalid_argument(fmt::format("a value is missing for {}", what));
  return word;
}

std::size_t KnightWords::one_of(std::string_view what, std::span<const std::string_view> names) {
  const std::string_view word = take(what);
  const auto found = std::ranges::find(names, to_lower(word));
  if (found == names.end()) {
    throw std::invalid_argument(fmt::format("unknown {} {} (there are: {}){}", what, quote(word),
                                            fmt::join(names, ", "), did_you_mean(word, names)));
  }
  return found - names.begin();
}

}  // namespace leaper
