#include "engine/training/book.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <unordered_set>

#include "engine/board/den_threats.hpp"
#include "engine/system/parallel.hpp"
#include "engine/training/self_play.hpp"
#include "engine/training/start_position.hpp"

namespace leaper::training {
namespace {

constexpr int kFewestPlies = 16;
constexpr int kMostPlies = 40;
constexpr int kCarelessPercent = 30;
constexpr std::uint64_t kNodesToPlay = 30;

/// A cheap search first throws out what is this many centipawns outside the wanted lead.
constexpr std::uint64_t kNodesToSift = 500;
constexpr int kSiftingMargin = 45;

constexpr std::uint64_t kNodesInCheckingGames = 1'000;
constexpr int kHopelessScore = 1'200;

/// A prospector keeps its engine for this many tries, since a new one costs more than a try.
constexpr int kTriesOfProspector = 32;
constexpr std::size_t kProspectorsInRound = 16;
constexpr int kMostBarrenRounds = 20;

/// Tries careless games for positions that suit the book.
class Prospector {
 public:
  Prospector(const BookSettings& settings, std::uint64_t number)
      : settings_(settings), random_(settings.seed, number) {}

  std::optional<Position> find() {
    const std::optional<Position> position = careless_game();
    if (!position || can_enter_den(*position) || in_check(*position)) return std::nullopt;
    const auto fits = [&](std::uint64_t nodes, int margin) {
      return std::ranges::all_of(settings_.rules, [&](const Rules& rules) {
        return has_lead(Game(rules, {*position}), nodes, margin);
      });
    };
    const bool is_wanted = fits(kNodesToSift, kSiftingMargin) && fits(settings_.nodes, 0) &&
                           (settings_.games == 0 || has_mixed_results(*position));
    return is_wanted ? position : std::nullopt;
  }

 private:
  SearchResult search(const Game& game, std::uint64_t nodes) {
    SearchRequest request = self_play_request(settings_.search, nodes);
    request.options.hash_megabytes = 1;
    return engine_.search(game, request);
  }

  std::optional<Position> careless_game() {
    Position start = parse_fen(kStartFen).position;
    thin_out(start, (kPieceCount - settings_.most_pieces) / 2, random_);
    Game game(settings_.rules.front(), {start});
    for (int plies = random_.between(kFewestPlies, kMostPlies); plies > 0; --plies) {
      game.play(random_.happens(kCarelessPercent) ? forward_move(game.legal_moves(), random_)
                                                  : search(game, kNodesToPlay).best);
      if (game.outcome()) return std::nullopt;
    }
    Position position = game.position();
    position.set_quiet_plies(0);
    const int pieces = position.piece_count();
    if (pieces < settings_.fewest_pieces || pieces > settings_.most_pieces) return std::nullopt;
    return position;
  }

  bool has_lead(const Game& game, std::uint64_t nodes, int margin) {
    const SearchResult found = search(game, nodes);
    const int lead = std::abs(found.info.score.value());
    return settings_.least_lead - margin <= lead && lead <= settings_.most_lead + margin &&
           !game.position().is_capture(found.best);
  }

  bool has_mixed_results(const Position& start) {
    std::optional<Wdl> first;
    for (int game = 0; game < settings_.games; ++game) {
      // The games differ only in their node counts.
      const Contestant player{
          engine_, self_play_request(settings_.search,
                                     kNodesInCheckingGames + random_.below(kNodesInCheckingGames))};
      const Wdl result = play_game(settings_.rules.front(), start, {player, player},
                                   {.resign_score = kHopelessScore}, random_)
                             .result;
      if (result != first.value_or(result)) return true;
      first = result;
    }
    return false;
  }

  const BookSettings& settings_;
  Random random_;
  Engine engine_;
};

}  // namespace

std::vector<Position> make_book(const BookSettings& settings,
                                const std::function<void(std::size_t)>& on_progress) {
  std::vector<Position> book;
  std::unordered_set<Key> seen;
  int barren_rounds = 0;
  for (std::size_t first = 0; book.size() < settings.positions; first += kProspectorsInRound) {
    std::vector<std::optional<Position>> found(kProspectorsInRound * kTriesOfProspector);
    parallel_for(settings.threads, kProspectorsInRound, [&](std::size_t i) {
      Prospector prospector(settings, first + i);
      for (int tried = 0; tried < kTriesOfProspector && !settings.stop.stop_requested(); ++tried) {
        found[i * kTriesOfProspector + tried] = prospector.find();
      }
    });
    if (settings.stop.stop_requested()) break;

    const std::size_t before = book.size();
    for (const std::optional<Position>& position : found) {
      if (position && book.size() < settings.positions && seen.insert(position->key()).second) {
        book.push_back(*position);
      }
    }
    barren_rounds = book.size() == before ? barren_rounds + 1 : 0;
    if (barren_rounds == kMostBarrenRounds) {
      throw std::runtime_error("hardly any position fits: widen the lead or the number of pieces");
    }
    if (on_progress) on_progress(book.size());
  }
  return book;
}

}  // namespace leaper::training
