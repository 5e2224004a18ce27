#include "engine/training/start_position.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/board/den_threats.hpp"
#include "engine/board/movegen.hpp"
#include "engine/board/notation.hpp"

namespace leaper::training {
namespace {

constexpr int kScatteredPercent = 15;
constexpr int kThinnedPercent = 25;
constexpr int kMostRandomPlies = 30;

// Positions that are closer than this teach much the same. Shuffling and settled games teach less,
// so only some of their plies count.
constexpr int kPliesBetweenStarts = 12;
constexpr int kLongSpell = 16;
constexpr int kSettledScore = 1'200;
constexpr int kDullPercent = 35;

int ranks_from_home(Color color, Square square) {
  return std::abs(rank_of(square) - rank_of(den_of(color)));
}

void scatter(Position& position, Random& random) {
  for (const Color color : kColors) {
    for (const Animal animal : animals_in(position.animals(color))) {
      const Piece piece = make_piece(color, animal);
      position.remove(piece);
      const Bitboard free = habitat_of(piece) & ~kDens & ~traps_of(~color) & ~position.occupied();
      Square square = Square::none;
      while (!contains(free, square) ||
             ranks_from_home(color, square) > random.between(2, kRankCount - 1)) {
        square = kSquares[random.below(kSquareCount)];
      }
      position.put(piece, square);
    }
  }
}

Position random_candidate(const Rules& rules, Random& random) {
  static const Position start = parse_fen(kStartFen).position;
  Position position = start;
  if (random.happens(kScatteredPercent)) {
    thin_out(position, random.between(0, kAnimalCount - 2), random);
    scatter(position, random);
    return position;
  }
  if (random.happens(kThinnedPercent)) thin_out(position, random.between(1, 4), random);
  for (int plies = random.between(4, kMostRandomPlies); plies > 0; --plies) {
    const MoveList moves = legal_moves(rules, position);
    if (!moves.empty()) position.play(forward_move(moves, random));
  }
  position.set_quiet_plies(0);
  return position;
}

}  // namespace

Move forward_move(const MoveList& moves, Random& random) {
  const auto advance = [](Move move) {
    const Color color = color_of(move.piece());
    return ranks_from_home(color, move.to()) - ranks_from_home(color, move.from());
  };
  const Move first = moves[random.below(moves.size())];
  const Move second = moves[random.below(moves.size())];
  return advance(second) > advance(first) ? second : first;
}

void thin_out(Position& position, int pairs, Random& random) {
  for (const Color color : kColors) {
    auto animals = kAnimals;
    random.shuffle(std::span<Animal>(animals));
    for (const Animal animal : std::span(animals).first(pairs)) {
      position.remove(make_piece(color, animal));
    }
  }
}

std::vector<Position> starts_along(const ScoredGame& game, Random& random) {
  std::vector<Position> starts;
  Position position = game.start;
  auto left = static_cast<int>(random.below(kPliesBetweenStarts));
  for (const ScoredMove& played : game.moves) {
    if (played.score.is_decisive()) break;
    const bool is_dull =
        position.quiet_plies() >= kLongSpell || std::abs(played.score.value()) >= kSettledScore;
    if (!is_dull || random.happens(kDullPercent)) --left;
    if (left < 0) {
      starts.push_back(position);
      starts.back().set_quiet_plies(0);
      left = kPliesBetweenStarts - 1;
    }
    position.play(played.move);
  }
  if (starts.empty()) starts.push_back(game.start);
  return starts;
}

Position random_start(const Rules& rules, Random& random) {
  while (true) {
    const Position position = random_candidate(rules, random);
    if (count_legal_moves(rules, position) > 0 && !can_enter_den(position)) return position;
  }
}

}  // namespace leaper::training
