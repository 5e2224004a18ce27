#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "engine/board/game.hpp"
#include "engine/search/engine.hpp"
#include "protocol/session/budget.hpp"
#include "protocol/session/options.hpp"

namespace leaper {

class Host;
class Tables;

/// Takes a line of text for people.
using RemarkCallback = std::function<void(std::string_view)>;

/// One client's game, options and engine, which every dialect works on.
class SessionState {
 public:
  explicit SessionState(Host& host);

  Host& host() const { return host_; }
  const Options& options() const { return options_; }
  const Rules& rules() const { return game_.rules(); }

  /// A change of rules keeps the board and forgets its history.
  void set_option(std::string_view name, std::string_view value, const RemarkCallback& remark = {});

  /// These throw from lose_board() until set_game() or new_game().
  const Game& game() const;
  void play(std::string_view move);
  void undo();

  /// If the game has other rules, the options change to match.
  void set_game(Game game);

  /// The start position, and an engine that remembers nothing.
  void new_game();

  /// A position was refused, so no answer may be given about the one before it.
  void lose_board() { has_board_ = false; }
  bool has_board() const { return has_board_; }

  /// Searches with this session's options and tables, and its share of the host's hash and threads.
  SearchResult search(const Game& game, SearchRequest request, const InfoCallback& on_info,
                      const RemarkCallback& remark = {});

  /// The tables for the rules in force. A query may ask for them while a search runs.
  std::shared_ptr<Tables> tables();

  /// Frees the hash table and lets go of the tables; the next search takes both anew.
  void free_memory();

 private:
  /// These do now what the next search would otherwise do on its clock.
  void prepare_engine(const Rules& rules, const SearchOptions& options);
  void start_solving();

  Host& host_;
  Options options_;
  Game game_;
  bool has_board_ = true;
  bool expects_game_ = false;  ///< A new game has been announced, so a `go` may be near.
  Budget::Share hash_;
  Engine engine_;
  std::mutex tables_mutex_;
  std::shared_ptr<Tables> tables_;
};

}  // namespace leaper
