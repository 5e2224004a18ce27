#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>

#include "engine/board/terrain.hpp"
#include "engine/board/zobrist.hpp"

namespace leaper {

/// The pieces and the side to move. It is small enough to copy for each move, so nothing is undone.
class Position {
 public:
  /// An empty board, White to move.
  constexpr Position() {
    for (auto& side : squares_) side.fill(Square::none);
  }

  Color side_to_move() const { return side_; }
  Key key() const { return key_; }

  /// Plies since the last capture.
  int quiet_plies() const { return quiet_plies_; }

  Bitboard occupied(Color color) const { return occupied_[index_of(color)]; }
  Bitboard occupied() const { return occupied_[0] | occupied_[1]; }
  int piece_count() const { return std::popcount(occupied()); }

  /// The animals that a side has left.
  AnimalSet animals(Color color) const { return animals_[index_of(color)]; }

  /// Square::none if the piece is not on the board.
  Square square_of(Color color, Animal animal) const {
    return squares_[index_of(color)][index_of(animal)];
  }
  Square square_of(Piece piece) const { return square_of(color_of(piece), animal_of(piece)); }

  /// The animal on a square that `color` occupies.
  Animal animal_on(Color color, Square square) const {
    assert(contains(occupied(color), square));
    // Compares the side's eight squares at once: only the matching byte borrows into its top bit.
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t kEveryByte = 0x0101010101010101;
    const auto difference =
        std::bit_cast<std::uint64_t>(squares_[index_of(color)]) ^ kEveryByte * index_of(square);
    return static_cast<Animal>(std::countr_zero((difference - kEveryByte) & kEveryByte << 7) / 8);
  }

  std::optional<Piece> piece_on(Square square) const {
    for (const Color color : kColors) {
      if (contains(occupied(color), square)) return make_piece(color, animal_on(color, square));
    }
    return std::nullopt;
  }

  bool is_capture(Move move) const { return contains(occupied(~side_), move.to()); }

  /// Puts a piece that is not on the board on an empty square.
  void put(Piece piece, Square square) {
    assert(square_of(piece) == Square::none && !contains(occupied(), square));
    toggle(piece, square);
    square_slot(piece) = square;
  }

  void remove(Piece piece) {
    assert(square_of(piece) != Square::none);
    toggle(piece, square_of(piece));
    square_slot(piece) = Square::none;
  }

  void set_side_to_move(Color color) {
    if (color != side_) pass();
  }
  void set_quiet_plies(int plies) { quiet_plies_ = plies; }

  /// Hands the move to the other side.
  void pass() {
    side_ = ~side_;
    key_ ^= kBlackToMoveKey;
  }

  /// Makes a legal move.
  void play(Move move) {
    ++quiet_plies_;
    if (is_capture(move)) {
      remove(make_piece(~side_, animal_on(~side_, move.to())));
      quiet_plies_ = 0;
    }
    occupied_[index_of(side_)] ^= bit(move.from()) | bit(move.to());
    key_ ^= piece_key(move.piece(), move.from()) ^ piece_key(move.piece(), move.to());
    square_slot(move.piece()) = move.to();
    pass();
  }

  [[nodiscard]] Position after(Move move) const {
    Position next = *this;
    next.play(move);
    return next;
  }

  bool operator==(const Position&) const = default;

 private:
  Square& square_slot(Piece piece) {
    return squares_[index_of(color_of(piece))][index_of(animal_of(piece))];
  }

  void toggle(Piece piece, Square square) {
    occupied_[index_of(color_of(piece))] ^= bit(square);
    animals_[index_of(color_of(piece))] ^= bit(animal_of(piece));
    key_ ^= piece_key(piece, square);
  }

  std::array<std::array<Square, kAnimalCount>, 2> squares_{};
  std::array<Bitboard, 2> occupied_{};
  Key key_ = 0;
  std::int32_t quiet_plies_ = 0;
  std::array<AnimalSet, 2> animals_{};
  Color side_ = Color::white;
  /// Without it a copy is 47 bytes, in overlapping parts that stall the reads after it.
  [[maybe_unused]] std::uint8_t padding_ = 0;
};

}  // namespace leaper
