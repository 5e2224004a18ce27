#include "protocol/session/state.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>
#include <utility>

#include "engine/support/memory.hpp"
#include "engine/support/text.hpp"
#include "protocol/session/host.hpp"
#include "protocol/session/tables.hpp"

namespace leaper {
namespace {

/// With this few pieces a search soon reaches the tables, so solving should not wait for `go`.
constexpr int kPiecesNearTables = 8;

/// Under `ulimit -v` a search that took the last of a server's memory would end every session.
constexpr std::size_t kMegabytesKeptForServing = 32;

/// Such a search must give the same result every time, and has no clock to lose on.
bool must_repeat_exactly(const SearchLimits& limits) {
  return !limits.clock && !limits.move_time && (limits.depth || limits.nodes || limits.mate);
}

bool is_mistaken_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  return !folder.empty() && folder != tb::default_directory() && !is_directory(folder, ignored);
}

}  // namespace

SessionState::SessionState(Host& host)
    : host_(host), options_(host.defaults()), game_(options_.rules.resolve()) {}

void SessionState::set_option(std::string_view name, std::string_view value,
                              const RemarkCallback& remark) {
  Options chosen = options_;
  const OptionType type = leaper::set_option(chosen, name, value, host_.limits());
  const Rules chosen_rules = chosen.rules.resolve();
  const bool resizes_hash = chosen.search.hash_megabytes != options_.search.hash_megabytes;
  if (resizes_hash || chosen_rules != rules() ||
      chosen.search.evaluation != options_.search.evaluation || type == OptionType::button ||
      type == OptionType::folder) {
    free_memory();
    if (resizes_hash || expects_game_) prepare_engine(chosen_rules, chosen.search);
  }
  options_ = std::move(chosen);
  if (chosen_rules != rules()) game_ = Game(chosen_rules, {game_.position(), game_.move_number()});
  if (expects_game_) start_solving();
  if (remark && type == OptionType::folder && is_mistaken_folder(options_.tablebase_path)) {
    remark("warning: there is no folder " + quote(options_.tablebase_path));
  }
}

const Game& SessionState::game() const {
  if (!has_board_) throw std::invalid_argument("there is no board: the last position was refused");
  return game_;
}

void SessionState::play(std::string_view move) {
  game_.play(parse_move(rules(), game().position(), move));
}

void SessionState::undo() {
  static_cast<void>(game());
  game_.undo();
}

void SessionState::set_game(Game game) {
  if (game.rules() != rules()) {
    options_.rules = {};
    for (const auto& [name, value] : settings_of(game.rules())) options_.rules.set(name, value);
    free_memory();
  }
  game_ = std::move(game);
  has_board_ = true;
  if (game_.position().piece_count() <= kPiecesNearTables) start_solving();
}

void SessionState::new_game() {
  set_game(Game(rules()));
  expects_game_ = true;
  free_memory();
  start_solving();
  prepare_engine(rules(), options_.search);
}

SearchResult SessionState::search(const Game& game, SearchRequest request,
                                  const InfoCallback& on_info, const RemarkCallback& remark) {
  const SearchOptions& wanted = options_.search;
  std::unique_lock rationing(host_.allocation_mutex(), std::defer_lock);
  if (host_.limits().remote && is_address_space_limited()) rationing.lock();
  const auto has_room = [&](std::size_t megabytes, int helpers) {
    return !rationing || has_address_space((megabytes + kMegabytesKeptForServing) << 20, helpers);
  };
  if (hash_.amount() != wanted.hash_megabytes) {
    const bool had_hash = std::exchange(hash_, {}).amount() > 0;
    if (!had_hash && !has_room(1, 0)) throw std::runtime_error("the server is out of memory");
    hash_ = host_.hash_budget().take(wanted.hash_megabytes);
    if (!has_room(hash_.amount(), 0)) hash_ = host_.hash_budget().take(1);
  }
  const int helpers = wanted.threads - 1;
  const Budget::Share threads = host_.thread_budget().take(
      helpers > 0 && has_room(hash_.amount(), helpers) ? wanted.threads : 1);
  request.options = wanted;
  request.seed = static_cast<std::uint64_t>(request.start.time_since_epoch().count());
  request.options.hash_megabytes = hash_.amount();
  request.options.threads = static_cast<int>(threads.amount());
  if (rationing) {
    engine_.prepare(game.rules(), request.options);
    rationing.unlock();
  }
  if (remark &&
      (hash_.amount() < wanted.hash_megabytes || request.options.threads < wanted.threads)) {
    remark(fmt::format("the server is busy: searching with Hash {} and Threads {}", hash_.amount(),
                       threads.amount()));
  }
  if (wanted.tablebase_pieces == 0) return engine_.search(game, request, on_info);

  const std::shared_ptr<Tables> oracle = tables();
  oracle->start_solving();
  if (must_repeat_exactly(request.limits)) oracle->wait_until_solved(request.stop);
  request.oracle = oracle.get();
  SearchResult result = engine_.search(game, request, on_info);
  for (const std::string& problem : oracle->take_problems()) {
    if (remark) remark("warning: " + problem);
  }
  return result;
}

std::shared_ptr<Tables> SessionState::tables() {
  const std::scoped_lock lock(tables_mutex_);
  if (!tables_) tables_ = host_.tables().open(rules(), options_.tablebase_path);
  return tables_;
}

void SessionState::free_memory() {
  engine_.clear();
  hash_ = {};
  const std::scoped_lock lock(tables_mutex_);
  tables_.reset();
}

void SessionState::prepare_engine(const Rules& rules, const SearchOptions& options) {
  // A server's memory is for those who search, so its clients pay for theirs on the clock.
  if (!host_.limits().remote) engine_.prepare(rules, options);
}

void SessionState::start_solving() {
  if (options_.search.tablebase_pieces > 0) tables()->start_solving();
}

}  // namespace leaper
