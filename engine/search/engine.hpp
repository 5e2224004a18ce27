#pragma once

#include <memory>

#include "engine/board/game.hpp"
#include "engine/search/report.hpp"
#include "engine/search/request.hpp"

namespace leaper {

/// A player: searches positions, and remembers what it learnt from one move to the next.
///
/// It holds no thread between searches, and no memory before the first. One call at a time.
class Engine {
 public:
  Engine();
  ~Engine();
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;

  /// Searches on the calling thread, with helpers, until a limit or a stop. It may return early,
  /// even while pondering, when nothing is left to learn. A legal move always comes back if there
  /// is one. Throws std::runtime_error if the hash table cannot be allocated.
  SearchResult search(const Game& game, const SearchRequest& asked,
                      const InfoCallback& on_info = {});

  /// Gets the memory for such a search from the system now, rather than on the clock. Optional.
  /// Throws as search() does.
  void prepare(const Rules& rules, const SearchOptions& options);

  /// Forgets everything and frees the hash table. A change of rules forgets by itself.
  void clear();

 private:
  struct Memory;

  void fit_memory_to(const Rules& rules, const SearchOptions& options);

  std::unique_ptr<Memory> memory_;
};

}  // namespace leaper
