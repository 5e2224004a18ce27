#pragma once

// Every number that trades the search's accuracy against its depth. Margins are in centipawns.

namespace leaper::tuning {

inline constexpr int kAspirationMinDepth = 5;
inline constexpr int kAspirationWindow = 24;

inline constexpr int kHashMinDepth = 2;

inline constexpr int kStaticCutMaxDepth = 7;
inline constexpr int kStaticCutMargin = 60;  ///< For each ply of depth.

inline constexpr int kNullMoveMinDepth = 3;
inline constexpr int kNullMoveMinPieces = 4;  ///< With fewer, zugzwang is too common.
inline constexpr int kNullMoveReduction = 3;
inline constexpr int kNullMoveDepthDivisor = 4;

inline constexpr int kNoHashMoveMinDepth = 4;

inline constexpr int kFutilityMaxDepth = 6;
inline constexpr int kFutilityBase = 60;
inline constexpr int kFutilityMargin = 60;  ///< For each ply of depth.
inline constexpr int kLateMoveBase = 4;

inline constexpr int kReductionMinDepth = 3;
inline constexpr int kReductionBase = 190;    ///< In 256ths of a ply.
inline constexpr int kReductionScale = 56;    ///< Likewise, times log2(depth) log2(move number).
inline constexpr int kHistoryPerPly = 8'000;  ///< The history that earns one ply less reduction.

inline constexpr int kHistoryLimit = 16'000;
inline constexpr int kHistoryBonusPerDepth = 150;
inline constexpr int kHistoryBonusLimit = 1'600;

/// A table file may have to be read, which only a subtree of this depth repays.
inline constexpr int kFileProbeMinDepth = 5;

inline constexpr int kExpectedMovesToGo = 28;
inline constexpr int kMaximumOverOptimumTime = 4;

}  // namespace leaper::tuning
