#include "engine/search/table_probe.hpp"

#include <algorithm>

namespace leaper {
namespace {

/// How long one probe waits before the search looks at its clock and its stop token again.
constexpr Milliseconds kProbeSlice{5};

/// Leaves room for the ply, so that every table score stays in its range.
constexpr int kLongestClaim = Score::kLongestMate - kMaxPly;

/// Reading every one of a long game's spent positions could take longer than the move.
constexpr std::size_t kMostSpentLookups = 128;

Score for_winner(Wdl wdl, Score score) { return wdl == Wdl::win ? score : -score; }

}  // namespace

TableProbe::TableProbe(const SearchRequest& request, const TimeManager& time,
                       const DrawRules& draws)
    : oracle_(request.oracle),
      time_(time),
      draws_(draws),
      stop_(request.stop),
      allowed_pieces_(request.options.tablebase_pieces),
      file_min_depth_(request.options.tuning.file_probe_min_depth) {
  if (oracle_ != nullptr) resident_pieces_ = oracle_->resident_pieces();
}

/// A search with no time limit waits until it is stopped, so that it repeats exactly. A timed one
/// never waits for the solver, and for storage only as its patience allows.
template <typename Probe>
auto TableProbe::within_time(const Position& position, Patience patience, Probe probe) const {
  using Clock = std::chrono::steady_clock;
  decltype(probe(TimePoint())) found;
  if (position.piece_count() <= resident_pieces_ || patience == Patience::none) {
    found = probe(TimePoint::min());
    if (found || time_.is_timed()) return found;
  }
  // A distance takes work even when its file is at hand, so none is started after the deadline.
  for (TimePoint now = Clock::now(); now < time_.deadline();) {
    const TimePoint give_up_at = std::min(now + kProbeSlice, time_.deadline());
    found = probe(give_up_at);
    if (found) break;
    now = Clock::now();
    const bool is_missing = now < give_up_at;
    const bool may_go_on =
        !time_.is_timed() || (patience == Patience::half_the_time && !time_.is_half_over());
    if (is_missing || !may_go_on || stop_.stop_requested()) break;
  }
  return found;
}

std::optional<Wdl> TableProbe::read_wdl(const Position& position, Patience patience) const {
  return within_time(position, patience,
                     [&](TimePoint by) { return oracle_->probe_wdl(position, by); });
}

std::optional<EndgameValue> TableProbe::read_value(const Position& position,
                                                   Patience patience) const {
  return within_time(position, patience,
                     [&](TimePoint by) { return oracle_->probe_value(position, by); });
}

std::optional<EndgameValue> TableProbe::value(const Rules& rules, const Position& position) const {
  if (const auto outcome = board_outcome(rules, position)) {
    if (!outcome->winner) return EndgameValue{};
    return EndgameValue{outcome->winner == position.side_to_move() ? Wdl::win : Wdl::loss, 0};
  }
  return may_cover(position) ? read_value(position, Patience::half_the_time) : std::nullopt;
}

bool TableProbe::survey(const Position& root) {
  root_pieces_ = root.piece_count();
  if (oracle_ != nullptr) max_pieces_ = std::min(oracle_->max_pieces(), allowed_pieces_);
  if (covers_root_ || !may_cover(root) || !read_wdl(root, Patience::half_the_time))
    return covers_root_;
  covers_root_ = true;
  if (draws_.spent_positions().size() > kMostSpentLookups) return true;

  nearest_spent_plies_ = kLongestClaim;
  for (const Position& spent : draws_.spent_positions()) {
    const auto found = read_value(spent, Patience::half_the_time);
    if (found && found->wdl == Wdl::draw) continue;
    nearest_spent_plies_ = std::min(nearest_spent_plies_, found ? found->plies : 0);
  }
  return true;
}

TableVerdict TableProbe::verdict(const Position& position, EndgameValue value, int ply) const {
  if (value.wdl == Wdl::draw) return {Score::draw(), true};
  const bool may_repeat = !draws_.spent_positions().empty() &&
                          position.piece_count() == root_pieces_ &&
                          value.plies > nearest_spent_plies_;
  if (!may_repeat && value.plies <= kLongestClaim &&
      (value.plies == 0 || draws_.fits_move_limit(position, value.plies))) {
    return {for_winner(value.wdl, Score::win_in(ply + value.plies)), true};
  }
  const int plies = ply + std::min(value.plies, kLongestClaim);
  return {for_winner(value.wdl, Score::table_win_in(plies)), false};
}

bool TableProbe::may_wait(const Position& position, int depth) const {
  if (position.piece_count() <= resident_pieces_) return false;
  // From above the tables, only a capture leads into them.
  return covers_root_ || (position.quiet_plies() == 0 && depth >= file_min_depth_);
}

std::optional<TableVerdict> TableProbe::probe(const Position& position, int ply, int depth) const {
  if (covers_root_ || position.piece_count() <= resident_pieces_) {
    const auto found = read_value(position, Patience::brief);
    return found ? std::optional(verdict(position, *found, ply)) : std::nullopt;
  }

  // Until the root is in the tables, it is enough to know who wins.
  if (!may_wait(position, depth)) return std::nullopt;
  const auto wdl = read_wdl(position, Patience::none);
  if (!wdl) return std::nullopt;
  if (*wdl == Wdl::draw) return TableVerdict{Score::draw(), true};
  return TableVerdict{for_winner(*wdl, Score::table_win_in(ply + kLongestClaim)), true};
}

}  // namespace leaper
