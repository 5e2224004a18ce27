#pragma once

#include <vector>

#include "tablebase/study/table_values.hpp"

namespace leaper::tb {

/// A placement in which each side would do better if the other had to move.
enum class Zugzwang : std::uint8_t {
  both_lose,
  white_loses,  ///< White to move loses, and Black to move only draws.
  black_loses,
};

struct Zugzwangs {
  struct Example {
    Zugzwang kind;
    Position position;  ///< With a side to move that loses.
  };

  std::array<std::uint64_t, 3> counts{};  ///< By kind.
  std::vector<Example> examples;          ///< In the order of their kinds.
};

/// Reads all of the material's results. Throws FileError.
Zugzwangs find_zugzwangs(const Collection& collection, Material material,
                         std::size_t examples_of_each_kind);

}  // namespace leaper::tb
