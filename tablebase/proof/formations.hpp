#pragma once

// Where a defender is likely to want its pieces.

#include <array>
#include <vector>

#include "tablebase/proof/certificate/region.hpp"
#include "tablebase/proof/context.hpp"

namespace leaper::proof {

/// The same for positions in which all of one side's pieces stand alike.
inline Key formation_key(const Position& position, Color side) {
  Key key = 0;
  for (const Animal animal : animals_in(position.animals(side))) {
    key ^= piece_key(make_piece(side, animal), position.square_of(side, animal));
  }
  return key;
}

/// Ranks formations by how often each piece stood on its square in quick games from the root.
class FormationRanking {
 public:
  /// Plays the games.
  FormationRanking(Context& context, const Position& root, Color defender);

  /// About that many, and the root's among them, with all that captures turn them into. Fewer only
  /// if there are no more.
  std::vector<Formation> best(std::size_t count) const;

 private:
  struct Place {
    Square square;
    float cost;
  };

  Formation root_;
  std::array<std::vector<Place>, kAnimalCount> places_;  ///< For each animal, cheapest first.
};

}  // namespace leaper::proof
