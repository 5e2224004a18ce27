#include "tablebase/proof/prover.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/eval/win_chances.hpp"
#include "tablebase/proof/certificate/checker.hpp"
#include "tablebase/proof/defence.hpp"
#include "tablebase/proof/line.hpp"
#include "tablebase/proof/win_search.hpp"

namespace leaper::proof {
namespace {

constexpr std::uint64_t kNodesPerTurn = 20'000;
constexpr double kLargestHash = 1024;  // Megabytes.

/// The search for a win gets at least this share of the nodes, and leaves at least as much.
constexpr double kLeastShare = 0.1;
constexpr double kLeadOfLikelyWin = 30;  // Centipawns.

/// The share of a draw that the limits are unlikely to allow. A closed set may still be found.
constexpr double kLongShot = 0.02;

class Prover {
 public:
  Prover(const Rules& rules, const Position& root, const tb::Prober& tables,
         const ProofRequest& request)
      : request_(request),
        root_(position_of(squares_of(root), root.side_to_move())),
        context_(context_for(rules, tables, request)) {}

  ProofResult run() {
    Certificate certificate{context_.rules.switches(), root_};
    certificate.table_pieces = context_.table_pieces;
    std::optional<Wdl> value = context_.leaf_value(root_);
    if (!value) value = search(certificate);
    result_.nodes = context_.nodes;
    result_.ran_out_of_memory = !value && (result_.ran_out_of_memory || context_.is_out_of_memory);
    if (!value) return result_;

    // The searches know positions only by their keys, so a collision could mislead them.
    certificate.value = *value;
    const auto fault =
        find_fault(certificate, context_.rules, context_.tables, request_.stop, request_.threads);
    if (request_.stop.stop_requested()) return {.nodes = context_.nodes};
    if (fault) throw std::runtime_error("the proof failed its own check: " + *fault);
    result_.line = line_of(certificate, context_.tables);
    result_.certificate = std::move(certificate);
    return std::move(result_);
  }

 private:
  /// The search for a win and the two for a draw take turns, each twice as long as the last. The
  /// draw gets as much of the time as the engine thinks it likely.
  std::optional<Wdl> search(Certificate& certificate) {
    const Color mover = root_.side_to_move();
    const std::uint64_t memory = std::uint64_t{request_.megabytes} << 20;
    WinSearch win(context_, root_, hash_megabytes());
    std::array defences = {Defence(context_, root_, Color::white),
                           Defence(context_, root_, Color::black)};
    const auto bytes = [&] { return win.bytes() + defences[0].bytes() + defences[1].bytes(); };
    const bool is_draw_in_reach =
        defences[0].likely_nodes() + defences[1].likely_nodes() < context_.nodes_in_reach();

    for (std::uint64_t turn = kNodesPerTurn; !context_.has_reached_limit(bytes()); turn *= 2) {
      const Score score = result_.estimate = win.search(turn);
      if (score.is_mate()) return write_out(win, score, certificate);
      if (!request_.seeks_draw) continue;

      // The side that stands worse goes first: if it is not safe, the other's safety is of no use.
      const Color weaker = score < Score::draw() ? mover : ~mover;
      for (const Color side : {weaker, ~weaker}) {
        Defence& defence = defences[index_of(side)];
        const std::uint64_t others = bytes() - defence.bytes();
        const bool is_only_one_left = defences[index_of(~side)].is_safe();
        const double share = is_draw_in_reach ? share_of_draw(score, is_only_one_left) : kLongShot;
        defence.search(static_cast<std::uint64_t>(static_cast<double>(turn) * share / (1 - share)),
                       memory - std::min(memory, others));
        if (!defence.is_safe()) break;
      }
      result_.ran_out_of_memory = std::ranges::any_of(defences, &Defence::has_given_up);
      if (std::ranges::all_of(defences, &Defence::is_safe)) {
        for (Defence& defence : defences) defence.hand_over(certificate);
        return Wdl::draw;
      }
    }
    return std::nullopt;
  }

  std::optional<Wdl> write_out(WinSearch& win, Score mate, Certificate& certificate) const {
    if (!win.collect_strategy(mate)) return std::nullopt;
    const Color mover = root_.side_to_move();
    certificate.strategies[index_of(mate.is_win() ? mover : ~mover)] = win.strategy();
    return mate.is_win() ? Wdl::win : Wdl::loss;
  }

  /// A table larger than the search can use only makes each node wait longer for memory.
  std::size_t hash_megabytes() const {
    constexpr double kNodesPerMegabyte = 600'000;
    const double wanted =
        std::clamp(context_.nodes_in_reach() / kNodesPerMegabyte, 16.0, kLargestHash);
    return std::clamp<std::size_t>(request_.megabytes / 8, 1, static_cast<std::size_t>(wanted));
  }

  /// A deep search scores a drawn position as nearly level. Once the weaker side is safe, it is
  /// unlikely to find a win.
  double share_of_draw(Score score, bool is_half_proved) const {
    const double lead = std::abs(in_centipawns(score, root_.piece_count()).value());
    const double chance = is_half_proved ? 1 : 1 - lead / kLeadOfLikelyWin;
    return std::clamp(chance, kLeastShare, 1 - kLeastShare);
  }

  const ProofRequest& request_;
  Position root_;  ///< Without its count of quiet plies.
  Context context_;
  ProofResult result_;
};

}  // namespace

ProofResult prove(const Rules& rules, const Position& root, const tb::Prober& tables,
                  const ProofRequest& request) {
  return Prover(rules, root, tables, request).run();
}

SafetyResult prove_safe(const Rules& rules, const Position& root, Color defender,
                        const tb::Prober& tables, const ProofRequest& request) {
  Context context = context_for(rules, tables, request);
  Defence defence(context, root, defender);
  for (std::uint64_t turn = kNodesPerTurn;
       !defence.is_safe() && !defence.has_given_up() && !context.has_reached_limit(0);
       turn = std::min(2 * turn, request.nodes)) {
    defence.search(turn, std::uint64_t{request.megabytes} << 20);
  }
  if (!defence.is_safe()) return {std::nullopt, context.nodes, defence.has_given_up()};
  Certificate half{rules.switches(), root, Wdl::draw, context.table_pieces};
  defence.hand_over(half);
  return {std::move(half), context.nodes};
}

}  // namespace leaper::proof
