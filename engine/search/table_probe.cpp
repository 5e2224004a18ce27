#include "engine/search/table_probe.hpp"

#include <algorithm>

#include "engine/search/tuning.hpp"

namespace leaper {
namespace {

/// How long one probe waits before the search looks at its clock and its stop token again.
constexpr Milliseconds kProbePatience{5};

/// Leaves room for the ply, so that every table score stays in its range.
constexpr int kLongestClaim = Score::kLongestMate - kMaxPly;

/// Reading every one of a long game's spent positions could take longer than the move.
constexpr std::size_t kMostSpentLookups = 128;

Score for_winner(Wdl wdl, Score score) { return wdl == Wdl::win ? score : -score; }

}  // namespace

TableProbe::TableProbe(const SearchRequest& request, const TimeManager& time,
                       const DrawRules& draws)
    : oracle_(request.oracle), time_(time), draws_(draws), stop_(request.stop) {
  if (oracle_ == nullptr) return;
  max_pieces_ = std::min(oracle_->max_pieces(), request.options.tablebase_pieces);
  resident_pieces_ = oracle_->resident_pieces();
}

/// A timed search never waits for the solver, and briefly for storage. Any other waits until it is
/// stopped, so that it repeats exactly.
template <typename Probe>
auto TableProbe::within_time(const Position& position, Probe probe) const {
  using Clock = std::chrono::steady_clock;
  if (position.piece_count() <= resident_pieces_) {
    const auto at_hand = probe(TimePoint::min());
    if (at_hand || time_.is_timed()) return at_hand;
  }
  while (true) {
    const bool is_stopped = stop_.stop_requested();
    const TimePoint deadline =
        is_stopped ? TimePoint::min() : std::min(Clock::now() + kProbePatience, time_.deadline());
    const auto found = probe(deadline);
    if (found || is_stopped || time_.is_timed() || Clock::now() < deadline) return found;
  }
}

std::optional<EndgameValue> TableProbe::read_value(const Position& position) const {
  return within_time(position, [&](TimePoint by) { return oracle_->probe_value(position, by); });
}

std::optional<EndgameValue> TableProbe::value(const Rules& rules, const Position& position) const {
  if (const auto outcome = board_outcome(rules, position)) {
    if (!outcome->winner) return EndgameValue{};
    return EndgameValue{outcome->winner == position.side_to_move() ? Wdl::win : Wdl::loss, 0};
  }
  return may_cover(position) ? read_value(position) : std::nullopt;
}

bool TableProbe::survey(const Position& root) {
  root_pieces_ = root.piece_count();
  if (covers_root_ || !may_cover(root) || !read_value(root)) return covers_root_;
  covers_root_ = true;
  if (draws_.spent_positions().size() > kMostSpentLookups) return true;

  nearest_spent_plies_ = kLongestClaim;
  for (const Position& spent : draws_.spent_positions()) {
    const auto found = read_value(spent);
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
  return covers_root_ || (position.quiet_plies() == 0 && depth >= tuning::kFileProbeMinDepth);
}

std::optional<TableVerdict> TableProbe::probe(const Position& position, int ply, int depth) const {
  if (covers_root_ || position.piece_count() <= resident_pieces_) {
    const auto found = read_value(position);
    return found ? std::optional(verdict(position, *found, ply)) : std::nullopt;
  }

  // Until the root is in the tables, it is enough to know who wins.
  if (!may_wait(position, depth)) return std::nullopt;
  const auto wdl =
      within_time(position, [&](TimePoint by) { return oracle_->probe_wdl(position, by); });
  if (!wdl) return std::nullopt;
  if (*wdl == Wdl::draw) return TableVerdict{Score::draw(), true};
  return TableVerdict{for_winner(*wdl, Score::table_win_in(ply + kLongestClaim)), true};
}

}  // namespace leaper
