#pragma once

#include <array>
#include <bit>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/position.hpp"

namespace leaper::tb {

inline constexpr int kMinPieces = 2;
inline constexpr int kMaxPieces = 6;

/// The animals that each side has.
struct Material {
  std::array<AnimalSet, 2> animals{};

  static Material of(const Position& position) {
    return {{position.animals(Color::white), position.animals(Color::black)}};
  }

  int piece_count() const { return std::popcount(key()); }

  /// Bit i is set if Piece i is there.
  unsigned key() const { return unsigned{animals[0]} | unsigned{animals[1]} << kAnimalCount; }
  BitRange<Piece> pieces() const { return BitRange<Piece>(key()); }

  bool operator==(const Material&) const = default;
};

/// White's letters, a `v` and Black's, such as "RLvCE", in any order and letter case. Throws
/// std::invalid_argument unless a table could hold the material.
Material parse_material(std::string_view text);

/// Weakest animal first, as in "RLvCE".
std::string to_string(Material material);

/// Every material of that many pieces in which both sides have one.
std::vector<Material> materials_with(int pieces);

/// What one capture can leave, short of wiping out a side.
std::vector<Material> materials_after_capture(Material material);

}  // namespace leaper::tb
