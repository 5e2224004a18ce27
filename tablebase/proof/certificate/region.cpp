#include "tablebase/proof/certificate/region.hpp"

#include <algorithm>
#include <functional>

#include "engine/system/memory.hpp"

namespace leaper::proof {
namespace {

constexpr int kRowsPerGroup = 64;
constexpr int kRowBytes = sizeof(Bitboard);

}  // namespace

Square take_square(ByteReader& in, Square last) {
  const std::uint8_t number = in.byte();
  if (number > index_of(last)) throw Malformed("a square is off the board");
  return static_cast<Square>(number);
}

Formation formation_of(const Position& position, Color side) {
  Formation formation{};
  for (int i = 0; i < kAnimalCount; ++i) {
    formation[i] = position.square_of(side, static_cast<Animal>(i));
  }
  return formation;
}

Position position_of(const Formation& formation, Color side) {
  Position position;
  for (int i = 0; i < kAnimalCount; ++i) {
    const Piece piece = make_piece(side, static_cast<Animal>(i));
    if (formation[i] == Square::none) continue;
    if (!contains(habitat_of(piece) & ~kDens & ~position.occupied(), formation[i])) {
      throw Malformed("a formation is impossible");
    }
    position.put(piece, formation[i]);
  }
  return position;
}

std::optional<std::size_t> Region::find(const Formation& formation) const {
  const auto found = std::ranges::lower_bound(formations, formation);
  if (found == formations.end() || *found != formation) return std::nullopt;
  return found - formations.begin();
}

bool Region::holds(const Position& position) const {
  const Color attacker = position.side_to_move();
  const std::optional<std::size_t> formation = find(formation_of(position, ~attacker));
  if (!formation || (position.animals(attacker) & ~attackers) != 0) return false;
  std::size_t cell = 0;
  int shift = 0;
  for (const Animal animal : animals_in(attackers)) {
    cell |= static_cast<std::size_t>(index_of(position.square_of(attacker, animal))) << shift;
    shift += kDigitBits;
  }
  return contains(rows_of(*formation)[cell >> kDigitBits], square_in(cell, 1));
}

/// Most rows are empty, so each 64 of them start with the set of those that are not.
void put_region(std::string& out, const Region& region) {
  put_varint(out, region.attackers);
  put_varint(out, region.formations.size());
  for (const Formation& formation : region.formations) {
    for (const Square square : formation) put_fixed(out, index_of(square), 1);
  }
  for (std::span rest(region.rows); !rest.empty(); rest = rest.subspan(kRowsPerGroup)) {
    std::uint64_t filled = 0;
    for (int i = 0; i < kRowsPerGroup; ++i) filled |= std::uint64_t{rest[i] != 0} << i;
    put_fixed(out, filled, kRowBytes);
    for (const int i : BitRange<int>(filled)) put_fixed(out, rest[i], kRowBytes);
  }
}

Region take_region(ByteReader& in) {
  Region region{static_cast<AnimalSet>(in.varint(UINT8_MAX))};
  const int attackers = std::popcount(region.attackers);
  if (attackers < Region::kFewestAttackers || attackers > Region::kMostAttackers) {
    throw Malformed("a region has too few or too many attackers");
  }
  const std::size_t groups = region.rows_per_formation() / kRowsPerGroup;
  region.formations.resize(in.varint(in.size() / (kAnimalCount + groups * kRowBytes)));
  for (Formation& formation : region.formations) {
    for (Square& square : formation) square = take_square(in, Square::none);
  }
  if (std::ranges::adjacent_find(region.formations, std::greater_equal()) !=
      region.formations.end()) {
    throw Malformed("a region's formations are out of order");
  }

  const std::uint64_t rows = std::uint64_t{region.formations.size()} * region.rows_per_formation();
  if (2 * rows * sizeof(Bitboard) > memory_limit()) {
    throw Malformed("a region is too large to check in this machine's memory");
  }
  region.rows.resize(rows);
  for (std::span rest(region.rows); !rest.empty(); rest = rest.subspan(kRowsPerGroup)) {
    for (const int i : BitRange<int>(in.fixed(kRowBytes))) rest[i] = in.fixed(kRowBytes);
  }
  return region;
}

}  // namespace leaper::proof
