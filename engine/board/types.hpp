#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

namespace leaper {

/// An enumerator's number, for indexing tables.
template <typename Enum>
  requires std::is_enum_v<Enum>
constexpr int index_of(Enum value) {
  return static_cast<int>(value);
}

enum class Color : std::uint8_t { white, black };

inline constexpr std::array kColors = {Color::white, Color::black};

constexpr Color operator~(Color color) { return static_cast<Color>(index_of(color) ^ 1); }

/// In order of strength, unless the rules swap the wolf and the dog.
enum class Animal : std::uint8_t { rat, cat, wolf, dog, panther, tiger, lion, elephant };

inline constexpr int kAnimalCount = 8;
inline constexpr std::array kAnimals = {Animal::rat,  Animal::cat,     Animal::wolf,
                                        Animal::dog,  Animal::panther, Animal::tiger,
                                        Animal::lion, Animal::elephant};

/// One of the sixteen pieces, each of which is unique: White's eight animals, then Black's.
enum class Piece : std::uint8_t {};

inline constexpr int kPieceCount = 2 * kAnimalCount;

constexpr Piece make_piece(Color color, Animal animal) {
  return static_cast<Piece>(index_of(color) * kAnimalCount + index_of(animal));
}
constexpr Color color_of(Piece piece) { return static_cast<Color>(index_of(piece) >> 3); }
constexpr Animal animal_of(Piece piece) { return static_cast<Animal>(index_of(piece) & 7); }

inline constexpr int kFileCount = 7;
inline constexpr int kRankCount = 9;
inline constexpr int kSquareCount = kFileCount * kRankCount;

/// a1 is 0, g1 is 6 and g9 is 62. A captured piece stands on `none`, so tables have 64 rows.
enum class Square : std::uint8_t { none = kSquareCount };

inline constexpr auto kSquares = [] {
  std::array<Square, kSquareCount> squares{};
  for (int i = 0; i < kSquareCount; ++i) squares[i] = static_cast<Square>(i);
  return squares;
}();

/// Files and ranks count from 0.
constexpr Square make_square(int file, int rank) {
  return static_cast<Square>(rank * kFileCount + file);
}
constexpr int file_of(Square square) { return index_of(square) % kFileCount; }
constexpr int rank_of(Square square) { return index_of(square) / kFileCount; }

/// The same square with left and right exchanged.
constexpr Square mirrored(Square square) {
  return make_square(kFileCount - 1 - file_of(square), rank_of(square));
}
/// The same square seen from the other side of the table.
constexpr Square rotated(Square square) {
  return static_cast<Square>(kSquareCount - 1 - index_of(square));
}

/// A piece and where it goes, in 16 bits. The default value is no move and tests false.
class Move {
 public:
  constexpr Move() = default;
  constexpr Move(Piece piece, Square from, Square to)
      : bits_(static_cast<std::uint16_t>(index_of(from) << 10 | index_of(piece) << 6 |
                                         index_of(to))) {}

  static constexpr Move from_bits(std::uint16_t bits) {
    Move move;
    move.bits_ = bits;
    return move;
  }

  constexpr Piece piece() const { return static_cast<Piece>(bits_ >> 6 & 15); }
  constexpr Square from() const { return static_cast<Square>(bits_ >> 10); }
  constexpr Square to() const { return static_cast<Square>(bits_ & 63); }
  constexpr std::uint16_t bits() const { return bits_; }

  constexpr explicit operator bool() const { return bits_ != 0; }
  constexpr bool operator==(const Move&) const = default;

 private:
  std::uint16_t bits_ = 0;
};

}  // namespace leaper
