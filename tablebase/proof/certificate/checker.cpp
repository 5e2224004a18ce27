#include "tablebase/proof/certificate/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "engine/board/movegen.hpp"
#include "engine/board/notation.hpp"
#include "engine/board/outcome.hpp"
#include "engine/board/rule_choice.hpp"
#include "engine/support/bytes.hpp"
#include "engine/support/stopping.hpp"
#include "engine/system/parallel.hpp"
#include "tablebase/proof/certificate/region_checker.hpp"

namespace leaper::proof {
namespace {

/// Checks that one side's strategy gets at least `claim`: a win, or else a draw.
///
/// Each step may rely on other steps. In a win it may rely only on earlier ones, so every line
/// ends. In a draw it may rely on any, since a line that never ends is a draw.
class StrategyCheck {
 public:
  StrategyCheck(const Certificate& certificate, const Rules& rules, const tb::Prober& tables,
                Color side, Wdl claim)
      : certificate_(certificate),
        rules_(rules),
        tables_(tables),
        side_(side),
        claim_(claim),
        steps_(certificate.strategies[index_of(side)]),
        index_(std::bit_ceil(2 * steps_.size() + 1), kNoStep) {
    if (steps_.size() >= kNoStep) throw Malformed("it has too many steps");
    for (std::uint32_t i = 0; i < steps_.size(); ++i) {
      std::uint32_t& step = index_[place_of(position_of(steps_[i].squares, side_))];
      step = std::min(step, i);
    }
  }

  /// Throws Malformed.
  void run(const std::stop_token& stop, int threads) const {
    constexpr std::size_t kStepsPerTask = 4096;
    require_covered(certificate_.root, steps_.size());
    parallel_for(threads, steps_.size() / kStepsPerTask + 1, [&](std::size_t task) {
      if (is_stopped(stop)) throw Malformed("the check was stopped");
      const std::size_t end = std::min((task + 1) * kStepsPerTask, steps_.size());
      for (std::size_t i = task * kStepsPerTask; i < end; ++i) {
        const Position position = position_of(steps_[i].squares, side_);
        require_covered(position.after(move_of(steps_[i], position)), i);
      }
    });
  }

 private:
  static constexpr std::uint32_t kNoStep = UINT32_MAX;

  Move move_of(const Step& step, const Position& position) const {
    for (const Move move : legal_moves(rules_, position)) {
      if (move.from() == step.from && move.to() == step.to) return move;
    }
    fail("the move " + to_string(step.from) + to_string(step.to) + " is illegal", position);
  }

  /// The position must have the claimed value, given that the first `earlier` steps have.
  void require_covered(const Position& position, std::size_t earlier) const {
    const bool is_our_move = position.side_to_move() == side_;
    if (const std::optional<Wdl> value = known_value(position)) {
      const Wdl ours = is_our_move ? *value : -*value;
      if (ours < claim_) fail(fmt::format("a line ends in a {}", to_word(ours)), position);
    } else if (!is_our_move) {
      for (const Move reply : legal_moves(rules_, position)) {
        require_covered(position.after(reply), earlier);
      }
    } else if (const std::uint32_t step = index_[place_of(position)]; step != kNoStep) {
      if (claim_ == Wdl::win && step >= earlier) {
        fail("a line may go round in a cycle, since it leads to no earlier step", position);
      }
    } else if (!wins_at_once(position)) {
      const auto problem = may_probe(position) ? tables_.problem_with(position) : std::nullopt;
      fail(problem ? "a table is needed (" + to_string(*problem) + ")" : "a branch has no move",
           position);
    }
  }

  /// For the side to move, in a finished game or from a table.
  std::optional<Wdl> known_value(const Position& position) const {
    if (const std::optional<Outcome> outcome = board_outcome(rules_, position)) {
      if (!outcome->winner) return Wdl::draw;
      return outcome->winner == position.side_to_move() ? Wdl::win : Wdl::loss;
    }
    return may_probe(position) ? tables_.probe_wdl(position, tb::kNoDeadline) : std::nullopt;
  }

  bool may_probe(const Position& position) const {
    return position.piece_count() <= certificate_.table_pieces;
  }

  bool wins_at_once(const Position& position) const {
    return std::ranges::any_of(legal_moves(rules_, position),
                               [&](Move move) { return move.to() == den_of(~side_); });
  }

  /// Where the index has the position's step, or would have it.
  std::size_t place_of(const Position& position) const {
    const Squares squares = squares_of(position);
    const std::size_t mask = index_.size() - 1;
    std::size_t place = position.key() & mask;
    while (index_[place] != kNoStep && steps_[index_[place]].squares != squares) {
      place = (place + 1) & mask;
    }
    return place;
  }

  [[noreturn]] void fail(const std::string& cause, const Position& position) const {
    throw Malformed(
        fmt::format("in {}'s strategy, {}: {}", to_string(side_), cause, to_fen(position)));
  }

  const Certificate& certificate_;
  const Rules& rules_;
  const tb::Prober& tables_;
  Color side_;
  Wdl claim_;
  const Strategy& steps_;
  std::vector<std::uint32_t> index_;  ///< A hash table of the steps' numbers.
};

}  // namespace

std::optional<std::string> find_fault(const Certificate& certificate, const Rules& rules,
                                      const tb::Prober& tables, const std::stop_token& stop,
                                      int threads) {
  if (rules.switches() != certificate.switches) {
    return fmt::format("it is for the rules {}, not {}", to_string(Rules(certificate.switches)),
                       to_string(Rules(rules.switches())));
  }
  try {
    for (const Color side : kColors) {
      const bool is_mover = side == certificate.root.side_to_move();
      const Wdl claim = is_mover ? certificate.value : -certificate.value;
      const std::optional<Region>& region = certificate.regions[index_of(side)];
      if (claim == Wdl::draw && region) {
        check_region(*region, rules, certificate.root, side, stop, threads);
      } else if (claim != Wdl::loss) {
        StrategyCheck(certificate, rules, tables, side, claim).run(stop, threads);
      }
    }
  } catch (const Malformed& fault) {
    return fault.what();
  }
  return std::nullopt;
}

}  // namespace leaper::proof
