#include "engine/record/opening_generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace leaper {
namespace {

constexpr int kAttempts = 1'000;
constexpr int kSafeStepsFromDen = 5;

/// How many lots a move has in the draw.
int weight_of(Move move) {
  const int advance = rank_of(move.to()) - rank_of(move.from());
  if (advance == 0) return 2;
  return (advance > 0) == (color_of(move.piece()) == Color::white) ? 4 : 1;
}

bool nears_den(Move move) {
  const Square den = den_of(~color_of(move.piece()));
  return std::abs(file_of(den) - file_of(move.to())) + std::abs(rank_of(den) - rank_of(move.to())) <
         kSafeStepsFromDen;
}

bool either_side_can_capture(const Rules& rules, Position position) {
  bool found = false;
  for (const Color color : kColors) {
    position.set_side_to_move(color);
    for_each_capture(rules, position, [&](Move) { found = true; });
  }
  return found;
}

}  // namespace

OpeningGenerator::OpeningGenerator(const Rules& rules, std::uint64_t seed, int plies)
    : rules_(rules), plies_(plies), random_(seed) {}

Opening OpeningGenerator::next() {
  std::optional<Opening> opening;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const std::optional<Game> game = random_walk();
    if (!game) continue;
    opening = Opening{game->start(), {game->moves().begin(), game->moves().end()}};
    if (seen_.insert(game->fen()).second) break;
  }
  if (!opening) {
    throw std::invalid_argument(
        fmt::format("these rules allow no playable opening of {} plies", plies_));
  }
  return *opening;
}

std::optional<Game> OpeningGenerator::random_walk() {
  Game game(rules_);
  for (int ply = 0; ply < plies_; ++ply) {
    const Move move = random_quiet_move(game.position());
    if (!move) return std::nullopt;
    game.play(move);
  }
  if (game.outcome() || either_side_can_capture(rules_, game.position())) return std::nullopt;
  return game;
}

Move OpeningGenerator::random_quiet_move(const Position& position) {
  std::vector<Move> lots;
  for_each_quiet_move(rules_, position, [&](Move move) {
    if (!nears_den(move)) lots.insert(lots.end(), weight_of(move), move);
  });
  // The order of the move generator, like std::uniform_int_distribution, is free to change.
  std::ranges::sort(lots, {}, [](Move move) { return std::pair(move.from(), move.to()); });
  return lots.empty() ? Move() : lots[random_() % lots.size()];
}

}  // namespace leaper
