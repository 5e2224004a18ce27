#pragma once

#include <chrono>
#include <optional>

#include "engine/board/endgame_value.hpp"
#include "engine/board/position.hpp"

namespace leaper {

/// How the search sees the tablebases for the rules in force. All threads call it at once.
class EndgameOracle {
 public:
  /// A probe gives up at its deadline rather than wait longer for a solver or for storage. One
  /// that is already past still answers from whatever is at hand.
  using Deadline = std::chrono::steady_clock::time_point;

  virtual ~EndgameOracle() = default;

  /// No position with more pieces is covered.
  virtual int max_pieces() const = 0;

  /// Up to this many pieces, distances are held in memory and cost no more than results.
  virtual int resident_pieces() const = 0;

  virtual std::optional<Wdl> probe_wdl(const Position& position, Deadline deadline) const = 0;
  virtual std::optional<EndgameValue> probe_value(const Position& position,
                                                  Deadline deadline) const = 0;
};

}  // namespace leaper
