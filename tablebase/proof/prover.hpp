#pragma once

// Settles a position as a win, a loss or a draw, with the tables as leaves.

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/eval/evaluation.hpp"
#include "engine/eval/score.hpp"
#include "engine/support/stopping.hpp"
#include "tablebase/probe/prober.hpp"
#include "tablebase/proof/certificate/certificate.hpp"

namespace leaper::proof {

struct ProofRequest {
  std::uint64_t nodes = UINT64_MAX;
  tb::Deadline deadline = tb::kNoDeadline;
  std::size_t megabytes = 256;
  int table_pieces = 6;  ///< Probe with at most this many pieces.
  int threads = 1;
  bool seeks_draw = true;
  Evaluation evaluation{};
  std::stop_token stop{};
  std::function<void(std::uint64_t nodes)> on_progress{};  ///< Called often, on the calling thread.

  bool is_over() const { return is_stopped(stop) || std::chrono::steady_clock::now() >= deadline; }
};

struct ProofResult {
  /// Nothing if a limit came first. It has passed the checker.
  std::optional<Certificate> certificate{};

  /// It starts with a move that keeps the value. In a win or a loss it goes on to the end of the
  /// game, though not always by the shortest way.
  std::vector<Move> line{};

  std::uint64_t nodes = 0;
  bool ran_out_of_memory = false;
  Score estimate{};  ///< The last search's, for the side to move.
};

/// The value ignores the game's history and the move limit, as the tables do: endless play is a
/// draw. `tables` must be for `rules`.
ProofResult prove(const Rules& rules, const Position& root, const tb::Prober& tables,
                  const ProofRequest& request = {});

struct SafetyResult {
  std::optional<Certificate> half{};  ///< With only the defender's part, and not yet checked.
  std::uint64_t nodes = 0;
  bool has_given_up = false;  ///< More nodes cannot help.
};

/// Half the proof of a draw: that one side does not lose. The root must need a search.
SafetyResult prove_safe(const Rules& rules, const Position& root, Color defender,
                        const tb::Prober& tables, const ProofRequest& request);

}  // namespace leaper::proof
