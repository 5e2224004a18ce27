#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "tablebase/proof/prover.hpp"

namespace leaper::proof {

/// What the searches of one proof share.
struct Context {
  Rules rules;  ///< With no move limit.
  const tb::Prober& tables;
  const ProofRequest& request;
  int table_pieces;
  std::uint64_t nodes = 0;  ///< Moves made so far.
  bool is_out_of_memory = false;

  /// The value for the side to move if it needs no search: the game is over or must end within two
  /// plies, or a table has it.
  std::optional<Wdl> leaf_value(const Position& position) const;

  std::uint64_t nodes_left() const { return request.nodes - std::min(nodes, request.nodes); }

  /// Those, or about as many as the time that is left allows, if that is fewer.
  double nodes_in_reach() const;

  /// Also reports the progress. `bytes` is the memory in use.
  bool has_reached_limit(std::size_t bytes);
};

/// Waits for the tables, as long as the request allows.
Context context_for(const Rules& rules, const tb::Prober& tables, const ProofRequest& request);

}  // namespace leaper::proof
