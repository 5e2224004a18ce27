#pragma once

// Wins, draws and losses. The rows of an extent are coded as two black-and-white pictures, the
// losses and then the draws, each cell in the context of twelve that are already known.

#include <string>
#include <string_view>

#include "tablebase/file/model.hpp"
#include "tablebase/index/values.hpp"

namespace leaper::tb {

inline constexpr std::size_t kResultContexts = 2 * (4096 + 64);

void count_results(Layout::Extent extent, const PlaneResults& results, BitCounts& counts);
std::string encode_results(Layout::Extent extent, const PlaneResults& results, const Model& model);
void decode_results(Layout::Extent extent, std::string_view block, const Model& model,
                    PlaneResults& results);

/// Leaves all other rows as they are. The extent's must be blank.
void decode_rows(Layout::Extent extent, std::string_view block, const Model& model,
                 PlaneResults& results);

}  // namespace leaper::tb
