#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"

namespace leaper {

/// Bounds the recursion; a count that deep would never finish anyway.
inline constexpr int kMaxPerftDepth = 64;

/// The number of move sequences of exactly `depth` plies, draw rules ignored. Nothing if stopped.
std::optional<std::uint64_t> perft(const Rules& rules, const Position& position, int depth,
                                   const std::stop_token& stop = {});

}  // namespace leaper
