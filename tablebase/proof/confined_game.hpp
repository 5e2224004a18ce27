#pragma once

// The game in which the attacker goes anywhere, but the defender keeps to a list of formations.

#include <functional>
#include <vector>

#include "engine/board/rules.hpp"
#include "tablebase/proof/certificate/region.hpp"
#include "tablebase/proof/confined_kernels.hpp"
#include "tablebase/proof/prover.hpp"
#include "tablebase/solve/plane_store.hpp"

namespace leaper::proof {

/// Starts with every position safe for the defender, and takes away those that are lost until no
/// more are. Unlike a table it needs no distances, so a loss is passed on as soon as it is found.
///
/// Positions are laid out as in a Region: the attacker's first two animals make a plane, and its
/// others, the outer ones, pick the plane. A defender with no move in its formations has lost.
class ConfinedGame {
 public:
  /// The attackers that a region has for this root: a lone one is joined by a captured one.
  static AnimalSet attackers_for(const Position& root, Color defender);

  static std::uint64_t planes_per_formation(AnimalSet attackers);

  /// The formations must include the root's, and all that captures turn them into.
  ConfinedGame(const Rules& rules, const Position& root, Color defender,
               std::vector<Formation> formations);

  /// Returns whether the root is safe, or false if the request is over first.
  bool solve(const ProofRequest& request);

  /// The safe positions, once the root is one of them.
  Region region() const;

 private:
  using Index = std::uint32_t;

  /// One of the defender's moves within its formations.
  struct Shift {
    Index target;
    Square to;
    Bitboard columns;  ///< Where the column piece is not in its way.
    AnimalSet prey;
  };

  /// A leap that none of the defender's pieces blocks.
  struct OpenLeap {
    Square from;
    Square to;
    Bitboard columns;
  };

  /// What one formation's update needs again and again.
  struct Setting {
    Index formation;
    Position board;
    std::vector<OpenLeap> column_leaps;
    std::vector<OpenLeap> row_leaps;
  };

  tb::Plane* safe(Index formation) const { return store_[0] + formation * planes_; }
  tb::Plane* open(Index formation) const { return store_[1] + formation * planes_; }
  Index root_formation() const;
  bool is_root_safe() const;
  void sweep(std::span<const Index> layer, const ProofRequest& request,
             const std::function<void(Index)>& work) const;

  std::vector<Shift> shifts_of(Index formation) const;
  Setting setting_of(Index formation) const;
  Bitboard clear_columns(Square from, Square to) const;

  void start(Index formation);
  void allow_capture(const Setting& setting, Animal victim, int nth);
  void update(Index formation, bool is_first);
  std::optional<std::size_t> plane_after(const Shift& shift, std::size_t plane) const;
  bool find_losses(Index formation, std::size_t plane, Lines lines, tb::Plane& losses) const;
  void pass_on(const Setting& setting, std::size_t plane, const tb::Plane& losses);
  void remove(Index formation, std::size_t plane, const tb::Plane& cells, Bitboard columns);

  const Rules& rules_;
  Position root_;
  Color defender_;
  Region layout_;  ///< Without rows.
  std::vector<Piece> attackers_;
  std::size_t planes_;  ///< For each formation.

  /// What is not known to be lost: `safe` with the attacker to move, `open` with the defender.
  tb::PlaneStore store_;
  std::vector<std::vector<Shift>> shifts_;
  std::vector<Lines> changed_;             ///< In each safe plane, by its last update.
  std::vector<std::uint8_t> has_changed_;  ///< The same for each formation as a whole.
};

}  // namespace leaper::proof
