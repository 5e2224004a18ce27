#include "tablebase/proof/win_search.hpp"

#include <algorithm>

namespace leaper::proof {
namespace {

/// A proof has no use for an exact score, so it goes down its main lines sooner than a game can
/// afford to. These numbers halve the time that hard six-piece wins take.
constexpr Tuning kProofTuning{.static_cut_margin = 70,
                              .singular_min_depth = 4,
                              .reduction_base = 450,
                              .reduction_scale = 150,
                              .correction_big_animals = 80,
                              .correction_side = 60};

}  // namespace

std::optional<Wdl> WinSearch::LeavesAsMates::probe_wdl(const Position& position,
                                                       Deadline /*deadline*/) const {
  return context_.tables.probe_wdl(position, tb::kNoDeadline);
}

std::optional<EndgameValue> WinSearch::LeavesAsMates::probe_value(const Position& position,
                                                                  Deadline deadline) const {
  const std::optional<Wdl> wdl = probe_wdl(position, deadline);
  return wdl ? std::optional(EndgameValue{*wdl, 0}) : std::nullopt;
}

WinSearch::WinSearch(Context& context, const Position& root, std::size_t hash_megabytes)
    : context_(context),
      root_(root),
      mates_(hash_megabytes),
      leaves_(context, mates_),
      options_{.hash_megabytes = hash_megabytes,
               .tablebase_pieces = context.table_pieces,
               .varies_openings = false,
               .evaluation = context.request.evaluation} {
  options_.tuning = kProofTuning;
}

std::size_t WinSearch::bytes() const {
  return ((options_.hash_megabytes + mates_.megabytes()) << 20) + wins_.bytes();
}

Score WinSearch::search(std::uint64_t nodes) {
  options_.threads = context_.request.threads;
  return search_until(root_, nodes, Score::kLongestMate).info.raw_score;
}

/// Ends with the first iteration that finds a mate, for either side, in at most `most_plies`.
SearchResult WinSearch::search_until(const Position& position, std::uint64_t nodes,
                                     int most_plies) {
  mates_.settle_for(most_plies);
  std::stop_source stop;
  const std::stop_callback on_stop(context_.request.stop, [&] { stop.request_stop(); });
  SearchRequest request{.limits = {.nodes = std::min(nodes, context_.nodes_left())},
                        .options = options_,
                        .stop = stop.get_token(),
                        .oracle = &leaves_};
  if (const tb::Deadline deadline = context_.request.deadline; deadline != tb::kNoDeadline) {
    request.limits.move_time = std::chrono::ceil<Milliseconds>(deadline - request.start);
    request.options.move_overhead = {};
  }
  const auto on_info = [&](const SearchInfo& info) {
    if (context_.request.on_progress) context_.request.on_progress(context_.nodes + info.nodes);
    if (mates_.is_soon_enough(info.score)) stop.request_stop();
  };
  SearchResult result = engine_.search(Game(context_.rules, {position}), request, on_info);
  context_.nodes += result.info.nodes;
  return result;
}

bool WinSearch::collect_strategy(Score mate) {
  options_.threads = 1;  // Most of these searches are over before a helper could start.
  winner_ = mate.is_win() ? root_.side_to_move() : ~root_.side_to_move();
  return (mate.is_win() ? collect_win(root_, mate.mate_plies())
                        : collect_loss(root_, mate.mate_plies()))
      .has_value();
}

std::optional<WinSearch::Win> WinSearch::find_win(const Position& position, int most_plies) {
  const auto as_win = [&](Move move, Score score) -> std::optional<Win> {
    if (!score.is_winning_mate() || score.mate_plies() > most_plies) return std::nullopt;
    return Win{move, static_cast<std::uint16_t>(score.mate_plies())};
  };
  const auto known = mates_.recall(position.key());
  if (const std::optional<Win> win = as_win(known.move(), known.score(0))) return win;
  const SearchResult found = search_until(position, UINT64_MAX, most_plies);
  return as_win(found.best, found.info.score);
}

/// The winner is to move. Each step asks for a shorter mate than the last, so no line goes round.
/// Returns the plies to the farthest leaf, or nothing at a limit.
std::optional<int> WinSearch::collect_win(const Position& position, int most_plies) {
  if (context_.leaf_value(position)) return 0;
  if (const Win* known = wins_.find(position.key())) return known->plies;
  if (context_.has_reached_limit(bytes())) return std::nullopt;

  const std::optional<Win> win = find_win(position, most_plies);
  if (!win) return std::nullopt;
  const std::optional<int> plies = collect_loss(position.after(win->move), win->plies - 1);
  if (!plies) return std::nullopt;

  // The position may have come up again below, where its win was shorter.
  if (const Win* known = wins_.find(position.key())) return known->plies;
  wins_[position.key()] = {win->move, static_cast<std::uint16_t>(*plies + 1)};
  return *plies + 1;
}

std::optional<int> WinSearch::collect_loss(const Position& position, int most_plies) {
  if (context_.leaf_value(position)) return 0;
  int longest = 0;
  for (const Move move : legal_moves(context_.rules, position)) {
    const std::optional<int> plies = collect_win(position.after(move), most_plies - 1);
    if (!plies) return std::nullopt;
    longest = std::max(longest, *plies);
  }
  return longest + 1;
}

Strategy WinSearch::strategy() const {
  std::vector<std::pair<int, Step>> steps;
  KeyMap<bool> seen;
  for (std::vector pending = {root_}; !pending.empty();) {
    const Position position = pending.back();
    pending.pop_back();
    if (std::exchange(seen[position.key()], true) || context_.leaf_value(position)) continue;
    if (position.side_to_move() == winner_) {
      const Win& win = *wins_.find(position.key());
      steps.emplace_back(win.plies, Step{squares_of(position), win.move.from(), win.move.to()});
      pending.push_back(position.after(win.move));
    } else {
      for (const Move move : legal_moves(context_.rules, position)) {
        pending.push_back(position.after(move));
      }
    }
  }
  std::ranges::stable_sort(steps, {}, [](const auto& step) { return step.first; });
  Strategy strategy;
  for (const auto& [plies, step] : steps) strategy.push_back(step);
  return strategy;
}

}  // namespace leaper::proof
