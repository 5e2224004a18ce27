#include "tablebase/proof/confined_game.hpp"

#include <algorithm>
#include <bit>

#include "engine/board/den_threats.hpp"
#include "engine/board/movegen.hpp"
#include "engine/system/parallel.hpp"

namespace leaper::proof {
namespace {

using tb::kColumnPiece;
using tb::kFirstOuterPiece;
using tb::kPlaneSide;
using tb::kRowPiece;
using tb::Plane;

Square square_in_plane(std::size_t plane, int nth) {
  return Region::square_in(plane * kPlaneSide, nth);
}

std::size_t plane_with(std::size_t plane, int nth, Square square) {
  return Region::moved(plane * kPlaneSide, nth, square) / kPlaneSide;
}

Bitboard places_of(Piece piece) { return (habitat_of(piece) & ~kDens) | bit(Square::none); }

int size_of(const Formation& formation) {
  return kAnimalCount - static_cast<int>(std::ranges::count(formation, Square::none));
}

/// Which of the formation's animals comes first, and where it stands.
std::pair<int, Square> leader_of(const Formation& formation) {
  int animal = 0;
  while (animal + 1 < kAnimalCount && formation[animal] == Square::none) ++animal;
  return {animal, formation[animal]};
}

}  // namespace

AnimalSet ConfinedGame::attackers_for(const Position& root, Color defender) {
  const AnimalSet attackers = root.animals(~defender);
  if (std::popcount(attackers) >= Region::kFewestAttackers) return attackers;
  return attackers | bit(contains(attackers, Animal::cat) ? Animal::wolf : Animal::cat);
}

std::uint64_t ConfinedGame::planes_per_formation(AnimalSet attackers) {
  return Region{attackers}.rows_per_formation() / kPlaneSide;
}

ConfinedGame::ConfinedGame(const Rules& rules, const Position& root, Color defender,
                           std::vector<Formation> formations)
    : rules_(rules),
      root_(root),
      defender_(defender),
      layout_{attackers_for(root, defender), std::move(formations)},
      planes_(planes_per_formation(layout_.attackers)),
      shifts_(layout_.formations.size()),
      changed_(layout_.formations.size() * planes_),
      has_changed_(layout_.formations.size()) {
  std::ranges::sort(layout_.formations);
  for (const Animal animal : animals_in(layout_.attackers)) {
    attackers_.push_back(make_piece(~defender, animal));
  }
  store_.arrange(2, static_cast<tb::PlaneIndex>(changed_.size()));
}

/// Formations of fewer pieces come first, since captures lead only that way.
bool ConfinedGame::solve(const ProofRequest& request) {
  std::array<std::vector<Index>, kAnimalCount + 1> layers;
  for (Index i = 0; i < shifts_.size(); ++i) layers[size_of(layout_.formations[i])].push_back(i);
  for (const std::vector<Index>& layer : layers) {
    const bool has_root = std::ranges::binary_search(layer, root_formation());
    const auto has_changed = [&](Index i) { return has_changed_[i] != 0; };
    sweep(layer, request, [&](Index i) { start(i); });
    for (bool is_first = true; is_first || std::ranges::any_of(layer, has_changed);
         is_first = false) {
      sweep(layer, request, [&](Index i) { update(i, is_first); });
      if (request.is_over() || (has_root && !is_root_safe())) return false;
    }
  }
  return true;
}

/// A task has the formations with one leader, in order, since those read the same planes. Its
/// leader moves one, three or four squares, and so never into a task of the same phase.
void ConfinedGame::sweep(std::span<const Index> layer, const ProofRequest& request,
                         const std::function<void(Index)>& work) const {
  constexpr int kPhases = 5;
  const auto leader = [&](Index i) { return leader_of(layout_.formations[i]); };
  std::array<std::vector<std::span<const Index>>, kPhases> phases;
  while (!layer.empty()) {
    const auto end = std::ranges::upper_bound(layer, leader(layer[0]), {}, leader);
    const Square square = leader(layer[0]).second;
    phases[(file_of(square) + rank_of(square)) % kPhases].emplace_back(layer.begin(), end);
    layer = {end, layer.end()};
  }
  for (const auto& tasks : phases) {
    parallel_for(request.threads, tasks.size(), [&](std::size_t task) {
      for (const Index formation : tasks[task]) {
        if (!request.is_over()) work(formation);
      }
    });
  }
}

ConfinedGame::Index ConfinedGame::root_formation() const {
  return static_cast<Index>(layout_.find(formation_of(root_, defender_)).value());
}

bool ConfinedGame::is_root_safe() const {
  const Index formation = root_formation();
  std::size_t plane = 0;
  for (int nth = kFirstOuterPiece; nth < std::ssize(attackers_); ++nth) {
    plane = plane_with(plane, nth, root_.square_of(attackers_[nth]));
  }
  const Plane& cells =
      (root_.side_to_move() == defender_ ? open(formation) : safe(formation))[plane];
  return contains(cells[root_.square_of(attackers_[kRowPiece])],
                  root_.square_of(attackers_[kColumnPiece]));
}

Region ConfinedGame::region() const {
  Region region = layout_;
  region.rows.reserve(changed_.size() * kPlaneSide);
  for (const Plane& plane : std::span(safe(0), changed_.size())) {
    region.rows.insert(region.rows.end(), plane.rows.begin(), plane.rows.end());
  }
  return region;
}

std::vector<ConfinedGame::Shift> ConfinedGame::shifts_of(Index formation) const {
  const Position board = position_of(layout_.formations[formation], defender_);
  std::vector<Shift> shifts;
  for (const Animal animal : animals_in(board.animals(defender_))) {
    const Piece piece = make_piece(defender_, animal);
    const Square from = board.square_of(piece);
    for (const Square to : squares_in(reach(rules_, board, piece, from))) {
      Formation next = layout_.formations[formation];
      next[index_of(animal)] = to;
      if (const std::optional<std::size_t> target = layout_.find(next)) {
        shifts.push_back({static_cast<Index>(*target), to, ~leapt_over(from, to),
                          rules_.prey(piece, terrain_of(from), terrain_of(to))});
      }
    }
  }
  return shifts;
}

/// Where the column piece lets another attacker pass. Only it can be a rat.
Bitboard ConfinedGame::clear_columns(Square from, Square to) const {
  return ~(leapt_over(from, to) & rules_.own_rat_blocks_on());
}

ConfinedGame::Setting ConfinedGame::setting_of(Index formation) const {
  Setting setting{formation, position_of(layout_.formations[formation], defender_), {}, {}};
  for (const int nth : {kColumnPiece, kRowPiece}) {
    for (const Square from : squares_in(rules_.leap_origins(animal_of(attackers_[nth])))) {
      for (const Square to : squares_in(open_leaps(rules_, setting.board, ~defender_, from))) {
        (nth == kColumnPiece ? setting.column_leaps : setting.row_leaps)
            .push_back({from, to, clear_columns(from, to)});
      }
    }
  }
  return setting;
}

/// Leaves safe all that the attacker does not win by entering the den or by a capture.
void ConfinedGame::start(Index formation) {
  shifts_[formation] = shifts_of(formation);
  const Setting setting = setting_of(formation);
  const Bitboard traps = traps_of(defender_);
  for (std::size_t plane = 0; plane < planes_; ++plane) {
    Bitboard taken = setting.board.occupied();
    bool is_possible = true;
    bool enters_den = false;
    for (int nth = kFirstOuterPiece; nth < std::ssize(attackers_); ++nth) {
      const Square square = square_in_plane(plane, nth);
      is_possible &= contains(places_of(attackers_[nth]) & ~taken, square);
      enters_den |= contains(traps, square);
      taken |= bit(square) & kWholeBoard;
    }
    const tb::Layout::Extent extent{is_possible ? places_of(attackers_[kRowPiece]) & ~taken : 0,
                                    places_of(attackers_[kColumnPiece]) & ~taken};
    Plane& opened = open(formation)[plane] = {};
    Plane& held = safe(formation)[plane] = {};
    for (const Square row : squares_in(extent.rows)) opened[row] = extent.columns_in(row);
    for (const Square row : squares_in(enters_den ? 0 : extent.rows & ~traps)) {
      held[row] = opened[row] & ~traps;
    }
  }
  for (const Animal victim : animals_in(setting.board.animals(defender_))) {
    for (int nth = 0; nth < std::ssize(attackers_); ++nth) allow_capture(setting, victim, nth);
  }
}

/// Takes away the positions that the attacker's `nth` piece wins by capturing `victim`.
void ConfinedGame::allow_capture(const Setting& setting, Animal victim, int nth) {
  Formation rest = layout_.formations[setting.formation];
  const Square to = std::exchange(rest[index_of(victim)], Square::none);
  const Plane* const after = open(static_cast<Index>(layout_.find(rest).value()));
  const Piece piece = attackers_[nth];
  if (!contains(habitat_of(piece), to)) return;
  Bitboard origins = 0;
  for (const Square from : squares_in(reach(rules_, setting.board, piece, to))) {
    if (rules_.captures(piece, from, victim, to)) origins |= bit(from);
  }
  if (origins == 0) return;

  Plane* const before = safe(setting.formation);
  for (std::size_t plane = 0; plane < planes_; ++plane) {
    if (nth == kColumnPiece) {
      for (int row = 0; row < kPlaneSide; ++row) {
        before[plane].rows[row] &= ~(origins & ((after[plane].rows[row] >> index_of(to) & 1) - 1));
      }
    } else if (nth == kRowPiece) {
      for (const Square from : squares_in(origins)) {
        before[plane][from] &= after[plane][to] | ~clear_columns(from, to);
      }
    } else if (const Square from = square_in_plane(plane, nth); contains(origins, from)) {
      const Plane& landed = after[plane_with(plane, nth, to)];
      const Bitboard blocked = ~clear_columns(from, to);
      for (int row = 0; row < kPlaneSide; ++row)
        before[plane].rows[row] &= landed.rows[row] | blocked;
    }
  }
}

/// Looks again at the lines that have changed in the formations next to this one.
void ConfinedGame::update(Index formation, bool is_first) {
  const std::vector<Shift>& shifts = shifts_[formation];
  if (std::exchange(has_changed_[formation], 0) != 0) {
    std::fill_n(&changed_[formation * planes_], planes_, 0);
  }
  const auto is_news = [&](const Shift& shift) { return has_changed_[shift.target] != 0; };
  if (!is_first && std::ranges::none_of(shifts, is_news)) return;
  const Setting setting = setting_of(formation);
  if (intruders(setting.board, defender_) != 0) return;

  std::vector<Lines> due(planes_, is_first ? kAllLines : 0);
  for (const Shift& shift : shifts) {
    if (!is_news(shift)) continue;
    const Lines* const changed = &changed_[shift.target * planes_];
    std::ranges::transform(due, std::span(changed, planes_), due.begin(), std::bit_or());
  }
  std::array<Plane, 3> padded{};  // For find_step_origins().
  Plane& losses = padded[1];
  const auto next_due = [&](std::size_t plane) {
    while (plane < planes_ && due[plane] == 0) ++plane;
    return plane;
  };
  for (std::size_t plane = next_due(0), next = 0; plane < planes_; plane = next) {
    next = next_due(plane + 1);
    for (const std::size_t line : BitRange<std::size_t>(next < planes_ ? due[next] : 0)) {
      __builtin_prefetch(&open(formation)[next].rows[line * kRowsPerLine]);
      for (const Shift& shift : shifts) {
        __builtin_prefetch(&safe(shift.target)[next].rows[line * kRowsPerLine]);
      }
    }
    if (find_losses(formation, plane, due[plane], losses)) pass_on(setting, plane, losses);
  }
}

/// Nothing if an outer piece stands where the move lands, and cannot be captured.
std::optional<std::size_t> ConfinedGame::plane_after(const Shift& shift, std::size_t plane) const {
  for (int nth = kFirstOuterPiece; nth < std::ssize(attackers_); ++nth) {
    if (square_in_plane(plane, nth) != shift.to) continue;
    if (!contains(shift.prey, animal_of(attackers_[nth]))) return std::nullopt;
    return plane_with(plane, nth, Square::none);
  }
  return plane;
}

/// The open positions in those lines from which the defender has no move to a safe one.
bool ConfinedGame::find_losses(Index formation, std::size_t plane, Lines lines,
                               Plane& losses) const {
  std::array<Escape, kMaxMoves> escapes;
  std::array<Square, kMaxMoves> takes_row;
  std::size_t count = 0;
  for (const Shift& shift : shifts_[formation]) {
    const std::optional<std::size_t> next = plane_after(shift, plane);
    if (!next) continue;
    const auto takes = [&](int nth) { return contains(shift.prey, animal_of(attackers_[nth])); };
    takes_row[count] = takes(kRowPiece) ? shift.to : Square::none;
    escapes[count++] = {safe(shift.target) + *next, shift.columns,
                        takes(kColumnPiece) ? bit(shift.to) : 0};
  }
  if (!find_stuck(open(formation)[plane], lines, {escapes.data(), count}, losses)) return false;
  for (std::size_t i = 0; i < count; ++i) {
    Bitboard& row = losses[takes_row[i]];
    if (row != 0) row &= ~escapes[i].into((*escapes[i].target)[Square::none]);
  }
  return true;
}

/// No position is safe from which the attacker can move to one of the losses. Its steps and leaps
/// can be made both ways.
void ConfinedGame::pass_on(const Setting& setting, std::size_t plane, const Plane& losses) {
  constexpr Bitboard kAnywhere = ~Bitboard{0};
  if (remove_cells(losses, kAnywhere, open(setting.formation)[plane]) == 0) return;
  Plane origins;
  find_step_origins(losses, origins);
  for (const auto& [from, to, columns] : setting.row_leaps) origins[from] |= losses[to] & columns;
  for (const auto& [from, to, columns] : setting.column_leaps) {
    for (int row = 0; row < kPlaneSide; ++row) {
      origins.rows[row] |= (losses.rows[row] >> index_of(to) & 1) << index_of(from);
    }
  }
  remove(setting.formation, plane, origins, kAnywhere);
  for (int nth = kFirstOuterPiece; nth < std::ssize(attackers_); ++nth) {
    const Square to = square_in_plane(plane, nth);
    for (const Square from : squares_in(reach(rules_, setting.board, attackers_[nth], to))) {
      remove(setting.formation, plane_with(plane, nth, from), losses, clear_columns(from, to));
    }
  }
}

/// A defender also gets to these cells by a capture, from other rows and planes. So those count as
/// changed too.
void ConfinedGame::remove(Index formation, std::size_t plane, const Plane& cells,
                          Bitboard columns) {
  Plane& set = safe(formation)[plane];
  const bool loses_last_row = (cells[Square::none] & columns & set[Square::none]) != 0;
  Lines lines = remove_cells(cells, columns, set);
  if (lines == 0) return;
  if (loses_last_row) lines = kAllLines;
  has_changed_[formation] = 1;
  Lines* const changed = &changed_[formation * planes_];
  changed[plane] |= lines;
  for (int nth = kFirstOuterPiece; nth < std::ssize(attackers_); ++nth) {
    if (square_in_plane(plane, nth) != Square::none) continue;
    for (const Square square : layout_.formations[formation]) {
      changed[plane_with(plane, nth, square)] |= lines;
    }
  }
}

}  // namespace leaper::proof
