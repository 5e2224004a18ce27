#pragma once

// The distances of lost positions, in some rows of one or more planes. A win's distance is not
// stored: it is one more than that of the quickest loss that a move reaches.
//
// Eight forecasts are made of each distance from cells that are already known. They are tried in
// turn, each in the context of which others agree with it.

#include <span>
#include <string>
#include <string_view>

#include "tablebase/file/model.hpp"
#include "tablebase/index/values.hpp"

namespace leaper::tb {

inline constexpr std::size_t kDistanceContexts = 1024 + 256;

struct LossPlane {
  Bitboard rows = 0;  ///< Those to code, from the plane's extent.
  Plane losses;
  PlaneValues values;  ///< Only the codes of the losses count.
};

void count_distances(std::span<const LossPlane> planes, BitCounts& counts);
std::string encode_distances(std::span<const LossPlane> planes, const Model& model);

/// Sets the code of each loss, and leaves the others as they are. Throws Malformed.
void decode_distances(std::span<LossPlane> planes, std::string_view block, const Model& model);

}  // namespace leaper::tb
