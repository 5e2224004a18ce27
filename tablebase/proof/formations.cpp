#include "tablebase/proof/formations.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <set>

#include "engine/search/engine.hpp"
#include "engine/support/random.hpp"

namespace leaper::proof {
namespace {

constexpr int kGames = 200;
constexpr int kPliesInGame = 40;
constexpr std::uint64_t kNodesForMove = 150;

/// The attacker must be met wherever it goes, and not only where it should.
constexpr int kWanderingPercent = 40;

/// A square that no game reached counts for this much of its best neighbour.
constexpr float kSpread = 0.1F;

/// After an exchange the defender needs more room, and few pieces make few formations. So a
/// captured piece counts for this much more than its best square, as a logarithm.
constexpr float kWeightOfCaptured = 5;

using Visits = std::array<float, kSquareCount>;

/// How often each of the defender's animals stood on each square.
std::array<Visits, kAnimalCount> count_visits(Context& context, const Position& root,
                                              Color defender) {
  std::array<Visits, kAnimalCount> visits{};
  Engine engine;
  const SearchRequest request{
      .limits = {.nodes = 8 * kNodesForMove, .soft_nodes = kNodesForMove},
      .options = {.hash_megabytes = 1, .evaluation = context.request.evaluation}};
  Random random(root.key());
  for (int played = 0; played == 0 || (played < kGames && !context.has_reached_limit(0));
       ++played) {
    Game game(context.rules, {root});
    while (std::ssize(game.moves()) < kPliesInGame && !context.leaf_value(game.position())) {
      const Position& position = game.position();
      for (const Animal animal : animals_in(position.animals(defender))) {
        ++visits[index_of(animal)][index_of(position.square_of(defender, animal))];
      }
      const MoveList moves = game.legal_moves();
      if (position.side_to_move() != defender && random.happens(kWanderingPercent)) {
        game.play(moves[random.below(moves.size())]);
        continue;
      }
      const SearchResult found = engine.search(game, request);
      context.nodes += found.info.nodes;
      game.play(found.best);
    }
  }
  return visits;
}

void spread(const Rules& rules, Piece piece, Visits& visits) {
  for (int round = 0; round < kFileCount + kRankCount; ++round) {
    for (const Square from : squares_in(habitat_of(piece))) {
      for (const Square to : squares_in(reach(rules, Position(), piece, from))) {
        visits[index_of(to)] = std::max(visits[index_of(to)], kSpread * visits[index_of(from)]);
      }
    }
  }
}

bool shares_a_square(const Formation& formation) {
  Bitboard taken = 0;
  for (const Square square : formation) {
    if (contains(taken, square)) return true;
    taken |= bit(square) & kWholeBoard;
  }
  return false;
}

void add_with_captures(const Formation& formation, std::set<Formation>& formations) {
  if (!formations.insert(formation).second) return;
  for (std::size_t victim = 0; victim < formation.size(); ++victim) {
    Formation rest = formation;
    rest[victim] = Square::none;
    add_with_captures(rest, formations);
  }
}

}  // namespace

FormationRanking::FormationRanking(Context& context, const Position& root, Color defender)
    : root_(formation_of(root, defender)) {
  auto visits = count_visits(context, root, defender);
  places_.fill({{Square::none, 0}});
  for (const Animal animal : animals_in(root.animals(defender))) {
    const Piece piece = make_piece(defender, animal);
    Visits& counts = visits[index_of(animal)];
    spread(context.rules, piece, counts);
    const float most = std::ranges::max(counts);
    std::vector<Place>& places = places_[index_of(animal)];
    for (const Square square : squares_in(habitat_of(piece) & ~kDens)) {
      places.push_back({square, kWeightOfCaptured + std::log(most / counts[index_of(square)])});
    }
    std::ranges::stable_sort(places, {}, &Place::cost);
  }
}

std::vector<Formation> FormationRanking::best(std::size_t count) const {
  // A choice is a place in each piece's list. It leads on to those that differ in the last piece
  // that it changed or in a later one, so each comes up once.
  struct Choice {
    float cost = 0;
    std::array<std::uint8_t, kAnimalCount> ranks{};
    std::size_t last_changed = 0;
  };
  const auto costs_more = [](const Choice& a, const Choice& b) {
    return std::tie(a.cost, a.ranks) > std::tie(b.cost, b.ranks);
  };
  std::priority_queue<Choice, std::vector<Choice>, decltype(costs_more)> choices;
  std::set<Formation> formations;
  add_with_captures(root_, formations);
  for (choices.emplace(); !choices.empty() && formations.size() < count;) {
    const Choice choice = choices.top();
    choices.pop();
    Formation formation{};
    for (std::size_t piece = 0; piece < places_.size(); ++piece) {
      const std::vector<Place>& places = places_[piece];
      const std::size_t rank = choice.ranks[piece];
      formation[piece] = places[rank].square;
      if (piece < choice.last_changed || rank + 1 == places.size()) continue;
      Choice next{choice.cost + places[rank + 1].cost - places[rank].cost, choice.ranks, piece};
      ++next.ranks[piece];
      choices.push(next);
    }
    if (!shares_a_square(formation)) add_with_captures(formation, formations);
  }
  return {formations.begin(), formations.end()};
}

}  // namespace leaper::proof
