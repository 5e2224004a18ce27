#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace leaper::puzzles {

inline constexpr std::int64_t kMaxLeg = 1'000'000;

struct Jump {
  std::int64_t across = 0;
  std::int64_t along = 0;
};

/// An (a,b)-leaper: it jumps `a` squares along one axis and `b` along the other.
class Piece {
 public:
  /// The knight.
  Piece() = default;

  /// The legs may come in either order. Throws std::invalid_argument for (0,0) or a bad length.
  Piece(std::int64_t a, std::int64_t b);

  std::int64_t short_leg() const { return short_leg_; }
  std::int64_t long_leg() const { return long_leg_; }

  /// A straight or diagonal leaper has four jumps, and each then comes twice.
  std::array<Jump, 8> jumps() const;

  /// Such as "camel" or "(1,624)-leaper".
  std::string name() const;

 private:
  std::int64_t short_leg_ = 1;
  std::int64_t long_leg_ = 2;
};

struct NamedPiece {
  std::string_view name;
  std::int64_t short_leg;
  std::int64_t long_leg;
};

inline constexpr std::array<NamedPiece, 9> kNamedPieces{{
    {"knight", 1, 2},
    {"camel", 1, 3},
    {"zebra", 2, 3},
    {"giraffe", 1, 4},
    {"antelope", 3, 4},
    {"wazir", 0, 1},
    {"ferz", 1, 1},
    {"dabbaba", 0, 2},
    {"alfil", 2, 2},
}};

}  // namespace leaper::puzzles
