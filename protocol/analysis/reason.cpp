#include "protocol/analysis/reason.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/eval/win_chances.hpp"

namespace leaper::analysis {
namespace {

/// The far end of a search's line is too uncertain to explain anything.
constexpr std::size_t kTrustedPlies = 12;
constexpr std::size_t kLongestShownEnding = 16;

/// Rough worth, only to tell a loss from a fair trade. The rat swims and hunts the elephant.
int worth_of(Animal animal) {
  constexpr std::array<int, kAnimalCount> kWorth = {4, 2, 3, 3, 4, 8, 9, 10};
  return kWorth[index_of(animal)];
}

bool can_capture_on(const Rules& rules, const Position& position, Square square) {
  bool found = false;
  for_each_capture(rules, position, [&](Move move) { found = found || move.to() == square; });
  return found;
}

/// The trusted part of a line, and the captures that run on from it. If the line breaks off while
/// a recapture is possible, that fight is left out.
std::size_t settled_length(const Rules& rules, Position position, std::span<const Move> line) {
  std::size_t settled = 0;
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    const bool captures = position.is_capture(line[ply]);
    if (!captures && ply >= kTrustedPlies) return ply;
    position.play(line[ply]);
    if (!captures || !can_capture_on(rules, position, line[ply].to())) settled = ply + 1;
  }
  return settled;
}

int steps_from_den(Move move) {
  const Square den = den_of(~color_of(move.piece()));
  return std::abs(file_of(den) - file_of(move.to())) + std::abs(rank_of(den) - rank_of(move.to()));
}

/// The opponent's first move in the line that comes within two steps of the den.
std::optional<std::size_t> approach_in(std::span<const Move> line) {
  for (std::size_t ply = 1; ply < std::min(line.size(), kTrustedPlies); ply += 2) {
    if (steps_from_den(line[ply]) <= 2) return ply;
  }
  return std::nullopt;
}

/// Each method gives its reason only if the lines bear it out.
class Explainer {
 public:
  Explainer(const Game& game, const ScoredLine& played, const ScoredLine& best)
      : game_(game),
        played_(played),
        best_(best),
        mover_(game.position().side_to_move()),
        ending_(outcome_after(game, played.moves)),
        played_exchange_(exchange_in(game.rules(), game.position(), played.moves)),
        best_exchange_(exchange_in(game.rules(), game.position(), best.moves)) {}

  Reason explain() const {
    for (const auto method :
         {&Explainer::opens_den, &Explainer::allows_draw, &Explainer::spoils_table_result,
          &Explainer::misses_short_win, &Explainer::loses_piece, &Explainer::allows_forced_loss,
          &Explainer::misses_long_win, &Explainer::misses_piece, &Explainer::lets_near_den}) {
      if (auto reason = (this->*method)()) return *reason;
    }
    const auto percent = [&](Score score) {
      return 100 * expected_points(score, game_.position().piece_count());
    };
    return {.kind = "chances",
            .text = fmt::format("lowers the expected score from {:.0f}% to {:.0f}%",
                                percent(best_.score), percent(played_.score)),
            .played_plies = 5};
  }

 private:
  bool ends_soon() const { return ending_ && played_.moves.size() <= kLongestShownEnding; }

  /// Also in a fight that the line leaves unsettled, since a reader sees that capture too.
  bool is_taken_in(const ScoredLine& line, Piece piece) const {
    Position position = game_.position();
    const std::size_t plies = std::min(line.moves.size(), kTrustedPlies);
    for (const Move move : std::span(line.moves).first(plies)) position.play(move);
    return position.square_of(piece) == Square::none;
  }

  std::optional<Reason> opens_den() const {
    if (!ends_soon() || ending_ != Outcome{~mover_, Ending::den}) return std::nullopt;
    const Piece runner = played_.moves.back().piece();
    const bool was_race = outcome_after(game_, best_.moves) == Outcome{mover_, Ending::den};
    return Reason{.kind = was_race ? "den-race" : "den",
                  .text = fmt::format("lets the {} reach the den{}", to_string(animal_of(runner)),
                                      was_race ? " first" : ""),
                  .piece = runner,
                  .played_plies = played_.moves.size(),
                  .best_plies = was_race ? best_.moves.size() : 0};
  }

  std::optional<Reason> allows_draw() const {
    // In a drawn table position the repetition that the search shows is only one way to draw.
    const bool is_incidental = played_.table == Wdl::draw && played_.moves.size() > 1;
    if (!ends_soon() || ending_->winner || played_.score != Score::draw() || is_incidental) {
      return std::nullopt;
    }
    const std::string_view how =
        ending_->ending == Ending::move_limit ? "the move limit" : to_string(ending_->ending);
    return Reason{.kind = "allows-draw",
                  .text = fmt::format("allows a draw by {}", how),
                  .played_plies = played_.moves.size()};
  }

  std::optional<Reason> spoils_table_result() const {
    if (!best_.table || !played_.table || *played_.table >= *best_.table) return std::nullopt;
    if (best_.table == Wdl::draw)
      return Reason{"table-draw-to-loss", "turns a table draw into a loss"};
    if (played_.table == Wdl::draw)
      return Reason{"table-win-to-draw", "turns a table win into a draw"};
    return Reason{"table-win-to-loss", "turns a table win into a loss"};
  }

  std::optional<Reason> misses_win_within(int most_moves) const {
    if (!best_.score.is_winning_mate() || played_.score.is_win()) return std::nullopt;
    const int moves = *best_.score.mate_moves();
    if (moves > most_moves) return std::nullopt;
    return Reason{.kind = "misses-win",
                  .text = fmt::format("misses a win in {}", moves),
                  .count = moves,
                  .best_plies = best_.moves.size()};
  }
  std::optional<Reason> misses_short_win() const { return misses_win_within(kShortWinMoves); }
  std::optional<Reason> misses_long_win() const { return misses_win_within(Score::kLongestMate); }

  std::optional<Reason> loses_piece() const {
    const Exchange& played = played_exchange_;
    if (played.gain >= std::min(0, best_exchange_.gain)) return std::nullopt;
    if (std::ranges::count(best_exchange_.lost, played.lost.front()) > 0) return std::nullopt;
    const Piece piece = make_piece(mover_, played.lost.front());
    if (is_taken_in(best_, piece)) return std::nullopt;
    return Reason{.kind = "loses-piece",
                  .text = "loses " + trade_in_words(played.lost, played.won),
                  .piece = piece,
                  .played_plies = played.plies};
  }

  std::optional<Reason> allows_forced_loss() const {
    if (!played_.score.is_loss()) return std::nullopt;
    if (!played_.score.is_mate()) return Reason{"table-loss", "leads to a table loss"};
    const int moves = -*played_.score.mate_moves();
    return Reason{.kind = "allows-win",
                  .text = fmt::format("allows a win in {}", moves),
                  .count = moves,
                  .played_plies = ends_soon() ? played_.moves.size() : 0};
  }

  std::optional<Reason> misses_piece() const {
    const Exchange& best = best_exchange_;
    if (best.gain <= std::max(0, played_exchange_.gain)) return std::nullopt;
    if (std::ranges::count(played_exchange_.won, best.won.front()) > 0) return std::nullopt;
    const Piece piece = make_piece(~mover_, best.won.front());
    if (is_taken_in(played_, piece)) return std::nullopt;
    return Reason{.kind = "misses-piece",
                  .text = "misses the chance to win " + trade_in_words(best.won, best.lost),
                  .piece = piece,
                  .best_plies = best.plies};
  }

  std::optional<Reason> lets_near_den() const {
    const auto ply = approach_in(played_.moves);
    if (!ply || approach_in(best_.moves)) return std::nullopt;
    const Move move = played_.moves[*ply];
    if (steps_from_den(Move(move.piece(), move.to(), move.from())) <= 2) return std::nullopt;
    Position position = game_.position();
    for (const Move earlier : std::span(played_.moves).first(*ply + 1)) position.play(earlier);
    if (can_capture_on(game_.rules(), position, move.to())) return std::nullopt;
    return Reason{
        .kind = "nears-den",
        .text = fmt::format("lets the {} close in on the den", to_string(animal_of(move.piece()))),
        .piece = move.piece(),
        .played_plies = *ply + 1};
  }

  const Game& game_;
  const ScoredLine& played_;
  const ScoredLine& best_;
  Color mover_;
  std::optional<Outcome> ending_;  ///< Of the line that was played.
  Exchange played_exchange_;
  Exchange best_exchange_;
};

}  // namespace

Exchange exchange_in(const Rules& rules, Position position, std::span<const Move> line) {
  const Position start = position;
  const Color mover = start.side_to_move();
  Exchange exchange;
  const std::size_t length = settled_length(rules, position, line);
  for (std::size_t ply = 0; ply < length; ++ply) {
    if (position.is_capture(line[ply])) exchange.plies = ply + 1;
    position.play(line[ply]);
  }
  for (const Animal animal : kAnimals) {
    const auto is_taken = [&](Color color) {
      return contains(start.animals(color), animal) && !contains(position.animals(color), animal);
    };
    if (is_taken(mover) == is_taken(~mover)) continue;
    (is_taken(mover) ? exchange.lost : exchange.won).push_back(animal);
    exchange.gain += is_taken(mover) ? -worth_of(animal) : worth_of(animal);
  }
  std::ranges::stable_sort(exchange.won, std::greater(), worth_of);
  std::ranges::stable_sort(exchange.lost, std::greater(), worth_of);
  return exchange;
}

std::string trade_in_words(std::span<const Animal> given, std::span<const Animal> for_these) {
  const auto list = [](std::span<const Animal> animals) {
    std::string text;
    for (std::size_t i = 0; i < animals.size(); ++i) {
      if (i > 0) text += i + 1 == animals.size() ? " and " : ", ";
      text += fmt::format("the {}", to_string(animals[i]));
    }
    return text;
  };
  return for_these.empty() ? list(given) : list(given) + " for " + list(for_these);
}

std::optional<Outcome> outcome_after(Game game, std::span<const Move> line) {
  for (const Move move : line) {
    if (game.moves().size() >= kMaxGamePlies) return std::nullopt;
    game.play(move);
  }
  return game.outcome();
}

Reason explain_lapse(const Game& game, const ScoredLine& played, const ScoredLine& best) {
  return Explainer(game, played, best).explain();
}

}  // namespace leaper::analysis
