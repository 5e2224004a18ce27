#pragma once

#include <string>

#include "protocol/match/engines/control.hpp"
#include "protocol/match/settings.hpp"

namespace leaper::match {

struct MatchReport {
  Tally tally;
  std::string stop_cause{};  ///< Why the match ended early; empty if it did not.
};

/// Plays a match, each game at once on a thread of its own, and leaves no engine running.
///
/// Whatever goes wrong before the first game is thrown: see introduce(), OpeningBook and Journal.
/// After that, the report tells. `control` serves for one match. The process must ignore SIGPIPE.
MatchReport run_match(MatchSettings settings, Control& control, const Observer& observer = {});

}  // namespace leaper::match
