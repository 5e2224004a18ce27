#include "engine/search/engine.hpp"

#include <algorithm>
#include <system_error>
#include <thread>

#include "engine/search/deepening.hpp"

namespace leaper {
namespace {

/// A shorter search cannot afford to wait for an unprepared hash table's huge pages.
constexpr Milliseconds kTimeForHugePages{500};

/// A server's many clients have small tables, and each touches little of its own.
constexpr std::size_t kFewestMegabytesForHugePages = 8;

SearchResult finished_game(const Game& game, const InfoCallback& on_info) {
  SearchResult result;
  if (const auto winner = board_outcome(game.rules(), game.position())->winner) {
    result.info.score =
        winner == game.position().side_to_move() ? Score::win_in(0) : Score::loss_in(0);
    result.info.raw_score = result.info.score;
    result.info.chances = chances_of(result.info.score, 0);
  }
  if (on_info) on_info(result.info);
  return result;
}

}  // namespace

/// What lasts from one search to the next. All of it depends on the rules and the evaluation.
struct Engine::Memory {
  /// What one thread keeps between searches.
  struct Workplace {
    Histories histories;
    /// A helper's stack is new at each search, and would cost a page fault for every two plies.
    std::unique_ptr<std::optional<Deepening>> room_for_helper;
  };

  Rules rules;
  Evaluation evaluation;
  Evaluator evaluator;
  TranspositionTable hash;
  std::vector<std::unique_ptr<Workplace>> workplaces{};  ///< One for each thread, made by it.

  Workplace& workplace(std::size_t thread) {
    if (!workplaces[thread]) workplaces[thread] = std::make_unique<Workplace>();
    return *workplaces[thread];
  }
};

Engine::Engine() = default;
Engine::~Engine() = default;
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;

void Engine::clear() { memory_.reset(); }

void Engine::fit_memory_to(const Rules& rules, const SearchOptions& options) {
  const std::size_t megabytes = std::max<std::size_t>(options.hash_megabytes, 1);
  if (!memory_ || memory_->rules != rules || memory_->evaluation != options.evaluation ||
      memory_->hash.megabytes() != megabytes) {
    clear();
    memory_ = std::make_unique<Memory>(Memory{rules, options.evaluation,
                                              Evaluator(rules, options.evaluation),
                                              TranspositionTable(megabytes)});
  }
  memory_->workplaces.resize(std::clamp(options.threads, 1, kMaxSearchThreads));
}

void Engine::prepare(const Rules& rules, const SearchOptions& options) {
  fit_memory_to(rules, options);
  memory_->hash.touch_pages();
  memory_->workplace(0);
}

SearchResult Engine::search(const Game& game, const SearchRequest& asked,
                            const InfoCallback& on_info) {
  if (game.legal_moves().empty()) return finished_game(game, on_info);

  const SearchRequest request = within_skill(asked);
  fit_memory_to(game.rules(), request.options);
  memory_->hash.start_search();

  SearchContext context{game, request, memory_->evaluator, memory_->hash};
  if (context.time.deadline() > request.start + kTimeForHugePages &&
      memory_->hash.megabytes() >= kFewestMegabytesForHugePages) {
    memory_->hash.use_huge_pages();
  }
  const auto lines = root_lines(game, memory_->evaluator, request.limits.root_moves);
  const auto help = [&](const std::stop_token& finished, int number) {
    const std::stop_callback on_finish(finished, [&] { context.should_stop = true; });
    if (context.has_reached_limit()) return;
    try {
      auto& [histories, room] = memory_->workplace(number);
      if (!room) room = std::make_unique<std::optional<Deepening>>();
      room->emplace(context, histories, lines).help(number);
      room->reset();
    } catch (const std::bad_alloc&) {
      return;  // The search goes on with one helper fewer.
    }
  };

  const auto threads = static_cast<int>(memory_->workplaces.size());
  std::vector<std::jthread> helpers;
  for (int number = 1; number < threads && !context.has_reached_limit(); ++number) {
    try {
      helpers.emplace_back(help, number);
    } catch (const std::system_error&) {
      break;  // Likewise, when the system has no more threads to give.
    }
  }
  return Deepening(context, memory_->workplace(0).histories, lines).lead(on_info);
}

}  // namespace leaper
