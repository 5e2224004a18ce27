#include "engine/eval/policy/inputs.hpp"

namespace leaper::policy {
namespace {

Relation relation_to_enemy(const Rules& rules, Animal own, Animal enemy) {
  const auto takes = [&](Animal attacker, Animal victim) {
    const Piece piece = make_piece(Color::white, attacker);
    return contains(rules.prey(piece, Terrain::ground, Terrain::ground), victim);
  };
  if (!takes(own, enemy)) return Relation::predator;
  return takes(enemy, own) ? Relation::equal : Relation::prey;
}

/// The row of a pair at no offset, which lies in the middle of the pair's rows.
Row central_row(network::Kind own, network::Kind other, Relation relation) {
  const int families =
      index_of(family_of(own)) * network::kFamilyCount + index_of(family_of(other));
  const int pair = families * kRelationCount + index_of(relation);
  return static_cast<Row>(kFirstPairRow + pair * kOffsetCount + kOffsetCount / 2);
}

}  // namespace

RowBases::RowBases(const Rules& rules) {
  for (int piece = 0; piece < kPieceCount; ++piece) {
    const bool is_enemy = piece >= kAnimalCount;
    const Animal other = kAnimals[piece % kAnimalCount];
    const network::Kind kind = network::kind_of(rules, other);
    board[piece] = kFirstBoardRow + network::SeenPiece{is_enemy, kind, kSquares[0]}.input();
    for (const Animal own : kAnimals) {
      const Relation relation = is_enemy ? relation_to_enemy(rules, own, other) : Relation::ally;
      pairs[index_of(own)][piece] = central_row(network::kind_of(rules, own), kind, relation);
    }
  }
}

}  // namespace leaper::policy
