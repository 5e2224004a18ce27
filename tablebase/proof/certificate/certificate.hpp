#pragma once

// A proof of a position's value, and its file. docs/proofs.md describes both.

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/endgame_value.hpp"
#include "engine/board/position.hpp"
#include "engine/board/rules.hpp"
#include "tablebase/proof/certificate/region.hpp"

namespace leaper::proof {

/// Where each piece stands, or Square::none.
using Squares = std::array<Square, kPieceCount>;

Squares squares_of(const Position& position);

/// Throws Malformed if the pieces cannot stand so.
Position position_of(const Squares& squares, Color mover);

/// What a side plays in one position.
struct Step {
  Squares squares;
  Square from;
  Square to;

  bool operator==(const Step&) const = default;
};

/// All the steps of one side. In a win, every reply to a step leads to an earlier step.
using Strategy = std::vector<Step>;

/// A win has a strategy for the winner. A draw has for each side a strategy that does not lose, or
/// else a region.
struct Certificate {
  SwitchValues switches;
  Position root;
  Wdl value = Wdl::draw;  ///< For the side to move at the root.
  int table_pieces = 0;   ///< The proof rests on no table with more.
  std::array<Strategy, 2> strategies{};
  std::array<std::optional<Region>, 2> regions{};

  bool operator==(const Certificate&) const = default;
};

std::string encode(const Certificate& certificate);

/// Throws Malformed.
Certificate decode(std::string_view file);

/// Throws std::runtime_error, which names the file and the cause.
Certificate read_certificate(const std::filesystem::path& path);

/// "win", "loss" or "draw".
std::string_view to_word(Wdl value);

}  // namespace leaper::proof
