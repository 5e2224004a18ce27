#pragma once

// How likely a bit is in each of a codec's contexts. A table is trained once and carries its
// models, so that even a block of fifty bytes is coded well.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/support/bytes.hpp"

namespace leaper::tb {

/// The zeros and the ones seen in each context.
using BitCounts = std::vector<std::array<std::uint64_t, 2>>;

/// For each context, the chance of a zero in 65,536ths.
using Model = std::vector<std::uint16_t>;

/// Each bit decides the next one's context, so a decoder would wait for one cache line at a time.
inline void prefetch(const Model& model) {
  constexpr std::size_t kChancesPerLine = 64 / sizeof(Model::value_type);
  for (std::size_t i = 0; i < model.size(); i += kChancesPerLine) __builtin_prefetch(&model[i]);
}

/// Integer arithmetic only, so that every machine writes the same file.
Model train_model(const BitCounts& counts);

void put_model(std::string& out, const Model& model);
Model take_model(ByteReader& reader, std::size_t contexts);

}  // namespace leaper::tb
