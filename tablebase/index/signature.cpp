#include "tablebase/index/signature.hpp"

#include <algorithm>
#include <tuple>

#include "engine/support/checksum.hpp"

namespace leaper::tb {
namespace {

enum class Gait : std::uint8_t { swims, walks, leaps_along_files, leaps };

Gait gait_of(const Rules& rules, Piece piece) {
  if (animal_of(piece) == Animal::rat) return Gait::swims;
  const Bitboard origins = rules.leap_origins(animal_of(piece));
  if (origins == 0) return Gait::walks;
  return origins == kFileLeapOrigins ? Gait::leaps_along_files : Gait::leaps;
}

/// One bit for each pair of terrains between which the attacker could meet and take the victim.
unsigned capture_bits(const Rules& rules, Piece attacker, Piece victim) {
  using enum Terrain;
  const bool white = color_of(attacker) == Color::white;
  const Terrain own_trap = white ? white_trap : black_trap;
  const Terrain enemy_trap = white ? black_trap : white_trap;
  const std::array<std::pair<Terrain, Terrain>, 8> meetings = {{{ground, ground},
                                                                {ground, own_trap},
                                                                {ground, enemy_trap},
                                                                {own_trap, ground},
                                                                {enemy_trap, ground},
                                                                {water, water},
                                                                {water, ground},
                                                                {ground, water}}};
  // Rules::prey() already leaves out whatever cannot swim.
  unsigned bits = 0;
  for (unsigned i = 0; i < meetings.size(); ++i) {
    const auto [from, to] = meetings[i];
    if (contains(rules.prey(attacker, from, to), animal_of(victim))) bits |= 1U << i;
  }
  return bits;
}

/// Among pieces of one gait and colour the stronger captures whatever the weaker does, the rat
/// apart, so equivalent materials sort alike and no permutations need be tried.
Lineup line_up(const Rules& rules, Material material, bool flipped) {
  Lineup lineup{.flipped = flipped};
  const auto order = [&](Piece piece) {
    return std::tuple(gait_of(rules, piece), lineup.table_color(color_of(piece)),
                      rules.strength(animal_of(piece)));
  };
  for (const Piece piece : material.pieces()) {
    int place = lineup.count++;
    for (; place > 0 && order(piece) < order(lineup.pieces[place - 1]); --place) {
      lineup.pieces[place] = lineup.pieces[place - 1];
    }
    lineup.pieces[place] = piece;
  }
  return lineup;
}

Signature signature_of(const Rules& rules, Material material, const Lineup& lineup) {
  Signature bytes;
  const auto add = [&](unsigned byte) { bytes += static_cast<char>(byte); };
  add(lineup.count);
  add(rules.has(Switch::stalemate_loses) ? 1 : 0);
  for (int i = 0; i < lineup.count; ++i) {
    const Piece piece = lineup.pieces[i];
    const Gait gait = gait_of(rules, piece);
    const bool leaps_own_rat = gait >= Gait::leaps_along_files &&
                               !rules.has(Switch::own_rat_blocks_leap) &&
                               contains(material.animals[index_of(color_of(piece))], Animal::rat);
    add(index_of(gait) | index_of(lineup.table_color(color_of(piece))) << 2 |
        (leaps_own_rat ? 8 : 0));
  }
  for (int i = 0; i < lineup.count; ++i) {
    for (int j = 0; j < lineup.count; ++j) {
      const Piece attacker = lineup.pieces[i];
      const Piece victim = lineup.pieces[j];
      if (color_of(attacker) != color_of(victim)) add(capture_bits(rules, attacker, victim));
    }
  }
  return bytes;
}

}  // namespace

Classification classify(const Rules& rules, Material material) {
  const auto seen = [&](bool flipped) {
    const Lineup lineup = line_up(rules, material, flipped);
    return Classification{lineup, signature_of(rules, material, lineup)};
  };
  const Classification straight = seen(false);
  const Classification flipped = seen(true);
  return flipped.signature < straight.signature ? flipped : straight;
}

TableId id_of(const Signature& signature) {
  return static_cast<TableId>(checksum_of(signature) >> 16);
}

}  // namespace leaper::tb
