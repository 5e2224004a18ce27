#pragma once

// What the network is told of a position. Network files depend on all of it.

#include <array>
#include <cstdint>

#include "engine/board/rules.hpp"

namespace leaper::network {

/// An animal by what it can do under the rules in force, so that one network plays them all.
enum class Kind : std::uint8_t {
  rat,
  cat,
  weaker_canine,
  stronger_canine,
  panther,
  tiger,
  lion,
  elephant,
  safe_rat,           ///< The elephant cannot take it.
  file_bound_tiger,   ///< It cannot leap sideways.
  helpless_elephant,  ///< It cannot take the rat.
};

inline constexpr int kKindCount = 11;

inline Kind kind_of(const Rules& rules, Animal animal) {
  if (animal == Animal::tiger && !rules.has(Switch::tiger_leaps_sideways)) {
    return Kind::file_bound_tiger;
  }
  if (!rules.has(Switch::elephant_takes_rat)) {
    if (animal == Animal::rat) return Kind::safe_rat;
    if (animal == Animal::elephant) return Kind::helpless_elephant;
  }
  return static_cast<Kind>(rules.strength(animal) - 1);
}

/// Kinds that move alike.
enum class Family : std::uint8_t { rats, walkers, leapers, elephants };

inline constexpr int kFamilyCount = 4;

constexpr Family family_of(Kind kind) {
  if (kind == Kind::rat || kind == Kind::safe_rat) return Family::rats;
  if (kind == Kind::elephant || kind == Kind::helpless_elephant) return Family::elephants;
  return kind <= Kind::panther ? Family::walkers : Family::leapers;
}

/// A row of the first layer's weights.
using Input = std::uint16_t;

inline constexpr int kPieceInputs = 2 * kKindCount * kSquareCount;

/// A piece as a player sees it from behind their own den.
struct SeenPiece {
  bool is_enemy;
  Kind kind;
  Square square;

  static constexpr SeenPiece from_input(Input input) {
    return {input >= kPieceInputs / 2, static_cast<Kind>(input / kSquareCount % kKindCount),
            kSquares[input % kSquareCount]};
  }

  constexpr Input input() const {
    return static_cast<Input>((int{is_enemy} * kKindCount + index_of(kind)) * kSquareCount +
                              index_of(square));
  }

  constexpr SeenPiece in_mirror() const { return {is_enemy, kind, mirrored(square)}; }
  constexpr SeenPiece from_opposite() const { return {!is_enemy, kind, rotated(square)}; }
};

inline SeenPiece seen_by(Color viewer, const Rules& rules, Piece piece, Square square) {
  const SeenPiece by_white{color_of(piece) == Color::black, kind_of(rules, animal_of(piece)),
                           square};
  return viewer == Color::white ? by_white : by_white.from_opposite();
}

/// Each player's view and its mirror image share their weights. That makes the value the same for
/// either colour and in the mirror, and lets each position teach four times over.
inline constexpr int kViewCount = 4;

/// One piece's input in the viewer's two views, and then in the opponent's.
using Views = std::array<Input, kViewCount>;

constexpr Views views_of(SeenPiece piece) {
  return {piece.input(), piece.in_mirror().input(), piece.from_opposite().input(),
          piece.from_opposite().in_mirror().input()};
}

/// These have an input each, which is on when the switch differs from `leiden`. The order of the
/// wolf and the dog is all in their kinds.
inline constexpr std::array kKnownSwitches = {
    Switch::elephant_takes_rat,  Switch::rats_capture_across_bank, Switch::tiger_leaps_sideways,
    Switch::own_rat_blocks_leap, Switch::own_traps_weaken,         Switch::trapped_piece_captures,
    Switch::stalemate_loses};

/// After the pieces come an input that is always on, and then the switches.
inline constexpr int kRuleInputs = 1 + kKnownSwitches.size();
inline constexpr int kInputCount = kPieceInputs + kRuleInputs;

/// Bit i is the input kPieceInputs + i.
inline std::uint8_t rule_inputs_of(const Rules& rules) {
  const SwitchValues differing = rules.switches() ^ switches_of(Preset::leiden);
  unsigned inputs = 1;
  for (std::size_t i = 0; i < kKnownSwitches.size(); ++i) {
    inputs |= unsigned{differing[index_of(kKnownSwitches[i])]} << (i + 1);
  }
  return static_cast<std::uint8_t>(inputs);
}

/// The output layer has its own weights for each stage of the game.
inline constexpr int kStageCount = 4;

constexpr int stage_of(int pieces) { return pieces < 8 ? 0 : (pieces - 5) / 3; }

}  // namespace leaper::network
