#pragma once

// What the policy is told of a position. Policy files depend on all of it.

#include <array>
#include <cstdint>

#include "engine/board/position.hpp"
#include "engine/eval/network/inputs.hpp"

namespace leaper::policy {

/// Each animal of the side to move has a hidden layer of its own, with this many units.
inline constexpr int kUnits = 16;

/// South, west, north and east.
inline constexpr int kDirections = 4;

/// A row of weights, one for each unit.
using Row = std::uint16_t;

/// What another piece is to an animal.
enum class Relation : std::uint8_t { ally, prey, predator, equal };

inline constexpr int kRelationCount = 4;
inline constexpr int kPairCount = network::kFamilyCount * network::kFamilyCount * kRelationCount;

/// The ways in which two squares can lie to each other.
inline constexpr int kOffsetsInRank = 2 * kFileCount - 1;
inline constexpr int kOffsetCount = kOffsetsInRank * (2 * kRankCount - 1);

/// All zero. It stands for a captured piece, so that no loop's length depends on the board.
inline constexpr Row kBlankRow = 0;

// The other rows: a piece on a square, the animal itself on its square, its four outputs there,
// and a pair of pieces at an offset.
inline constexpr int kFirstBoardRow = 1;
inline constexpr int kFirstSelfRow = kFirstBoardRow + network::kPieceInputs;
inline constexpr int kSelfRows = network::kKindCount * kSquareCount;
inline constexpr int kFirstOutputRow = kFirstSelfRow + kSelfRows;
inline constexpr int kFirstPairRow = kFirstOutputRow + kSelfRows * kDirections;
inline constexpr int kRowCount = kFirstPairRow + kPairCount * kOffsetCount;

/// A row for each piece: the mover's animals, and then the opponent's.
using PieceRows = std::array<Row, kPieceCount>;

/// The part of each row's number that depends only on the rules.
struct RowBases {
  explicit RowBases(const Rules& rules);

  PieceRows board{};
  std::array<PieceRows, kAnimalCount> pairs{};  ///< By the mover's animal.
};

/// One animal's rows, but for those of the board, which it shares with others.
struct AnimalRows {
  bool is_mirrored;
  Row self;
  PieceRows pairs;
  std::array<Row, kDirections> outputs;  ///< By the direction on the real board.
};

/// A position as the mover's animals see it: from behind their den, and from the left half of the
/// board. One on the right half sees the mirror image.
///
/// The loops over the pieces are kept whole, since GCC vectorises them only then.
class Scene {
 public:
  Scene(const RowBases& bases, const Position& position)
      : bases_(bases), is_rotated_(position.side_to_move() == Color::black) {
    const Color us = position.side_to_move();
    std::array<Row, kPieceCount> squares{};
    for (const Animal animal : kAnimals) {
      squares[index_of(animal)] = static_cast<Row>(position.square_of(us, animal));
      squares[kAnimalCount + index_of(animal)] = static_cast<Row>(position.square_of(~us, animal));
    }
#pragma GCC unroll 1
    for (int piece = 0; piece < kPieceCount; ++piece) {
      const Row real = squares[piece];
      const auto seen = static_cast<Row>(is_rotated_ ? kSquareCount - 1 - real : real);
      present_[piece] = real == index_of(Square::none) ? 0 : UINT16_MAX;
      ranks_[piece] = seen / kFileCount;
      files_[0][piece] = seen % kFileCount;
      files_[1][piece] = kFileCount - 1 - files_[0][piece];
    }
  }

  PieceRows board_rows(bool is_mirrored) const {
    return rows_from(bases_.board, is_mirrored, kFileCount, 0);
  }

  /// The animal must be on the board.
  AnimalRows rows_of(Animal animal) const {
    const int own = index_of(animal);
    const bool is_mirrored = files_[0][own] > kFileCount / 2;
    const int rank = ranks_[own];
    const int file = files_[int{is_mirrored}][own];
    const int self = bases_.board[own] - kFirstBoardRow + rank * kFileCount + file;
    const auto output = [&](int direction, bool is_reversed) {
      return static_cast<Row>(kFirstOutputRow + self * kDirections +
                              (direction ^ (2 * int{is_reversed})));
    };
    return {is_mirrored,
            static_cast<Row>(kFirstSelfRow + self),
            rows_from(bases_.pairs[own], is_mirrored, kOffsetsInRank, rank * kOffsetsInRank + file),
            {output(0, is_rotated_), output(1, is_rotated_ != is_mirrored), output(2, is_rotated_),
             output(3, is_rotated_ != is_mirrored)}};
  }

 private:
  PieceRows rows_from(const PieceRows& bases, bool is_mirrored, int rank_stride, int origin) const {
    const auto& files = files_[int{is_mirrored}];
    PieceRows rows{};
#pragma GCC unroll 1
    for (int piece = 0; piece < kPieceCount; ++piece) {
      const int row = bases[piece] + ranks_[piece] * rank_stride + files[piece] - origin;
      rows[piece] = static_cast<Row>(row & present_[piece]);
    }
    return rows;
  }

  const RowBases& bases_;
  bool is_rotated_;
  std::array<Row, kPieceCount> present_{};  ///< All ones, or zero if captured.
  std::array<Row, kPieceCount> ranks_{};
  std::array<std::array<Row, kPieceCount>, 2> files_{};  ///< Plain, and in the mirror.
};

}  // namespace leaper::policy
