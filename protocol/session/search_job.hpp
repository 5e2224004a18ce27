#pragma once

#include "engine/board/game.hpp"
#include "engine/search/report.hpp"
#include "engine/search/request.hpp"
#include "protocol/session/command.hpp"

namespace leaper {

/// Searches as the call's job: on its clock, and obeying its `stop` and `ponderhit`.
SearchResult search_as_job(Call& call, const Game& game, SearchLimits limits,
                           const InfoCallback& on_info);

}  // namespace leaper
