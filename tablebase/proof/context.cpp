#include "tablebase/proof/context.hpp"

#include "engine/board/den_threats.hpp"
#include "engine/board/movegen.hpp"
#include "engine/board/outcome.hpp"

namespace leaper::proof {

std::optional<Wdl> Context::leaf_value(const Position& position) const {
  if (const std::optional<Outcome> outcome = board_outcome(rules, position)) {
    if (!outcome->winner) return Wdl::draw;
    return outcome->winner == position.side_to_move() ? Wdl::win : Wdl::loss;
  }
  if (can_enter_den(position)) return Wdl::win;
  if (in_check(position)) {
    bool can_capture = false;
    for_each_capture(rules, position, [&](Move) { can_capture = true; });
    if (!can_capture) return Wdl::loss;
  }
  if (position.piece_count() > table_pieces) return std::nullopt;
  return tables.probe_wdl(position, tb::kNoDeadline);
}

double Context::nodes_in_reach() const {
  constexpr double kNodesPerSecond = 2e6;  // For each thread.
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> time = std::max(request.deadline, now) - now;
  return std::min(static_cast<double>(nodes_left()),
                  time.count() * kNodesPerSecond * request.threads);
}

bool Context::has_reached_limit(std::size_t bytes) {
  if (request.on_progress) request.on_progress(nodes);
  is_out_of_memory |= bytes > std::uint64_t{request.megabytes} << 20;
  return is_out_of_memory || nodes_left() == 0 || request.is_over();
}

Context context_for(const Rules& rules, const tb::Prober& tables, const ProofRequest& request) {
  tables.prepare(request.deadline);
  return {Rules(rules.switches(), 0), tables, request,
          std::min(request.table_pieces, tables.max_pieces())};
}

}  // namespace leaper::proof
