#include "protocol/session/search_job.hpp"

#include "protocol/session/job.hpp"
#include "protocol/session/state.hpp"

namespace leaper {

SearchResult search_as_job(Call& call, const Game& game, SearchLimits limits,
                           const InfoCallback& on_info) {
  const Job& job = call.job();
  // A game's clock has run since the command came. A fixed time has not, or a script that queues
  // several searches would give all its time to the first.
  const TimePoint start = limits.clock ? job.received() : job.due();
  return call.state().search(game,
                             {.limits = std::move(limits),
                              .start = start,
                              .stop = call.stop_token(),
                              .ponder = job.ponder_signal()},
                             on_info, [&call](std::string_view text) { call.progress(text); });
}

}  // namespace leaper
