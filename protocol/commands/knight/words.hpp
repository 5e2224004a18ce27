#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "puzzles/picture/picture.hpp"

namespace leaper {

/// Reads the arguments of a `knight` command from left to right. Throws std::invalid_argument.
class KnightWords {
 public:
  explicit KnightWords(std::string_view arguments) : rest_(arguments) {}

  /// The next of the `allowed` words, as spelt there. Empty at the end. Each may come once.
  std::string_view option(std::initializer_list<std::string_view> allowed);

  std::int64_t integer(std::string_view what, std::int64_t min, std::int64_t max);

  /// A name, or the lengths of two legs.
  puzzles::Piece piece();

  puzzles::Numbering numbering();
  puzzles::PictureFormat picture_format();

 private:
  std::string_view take(std::string_view what);

  /// The next word's place among the names.
  std::size_t one_of(std::string_view what, std::span<const std::string_view> names);

  std::string_view rest_;
  std::vector<std::string_view> options_given_;
};

}  // namespace leaper
