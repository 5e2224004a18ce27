#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "engine/eval/policy/inputs.hpp"
#include "engine/support/aligned_vector.hpp"

namespace leaper::policy {

/// What stands for 1 in a weight.
inline constexpr int kWeightOne = 64;

/// A small network that tells how likely each quiet move is to be the best.
///
/// An animal's hidden layer is the sum of its rows, with negative units cut to zero. The logit of
/// a move is that layer times the output row of the move's direction.
struct Policy {
  bool operator==(const Policy&) const = default;

  /// By row and unit.
  AlignedVector<std::int8_t> weights = AlignedVector<std::int8_t>(std::size_t{kRowCount} * kUnits);
};

/// The bytes of a policy file. docs/training.md has the layout.
std::string encode(const Policy& policy);

/// Throws Malformed.
Policy decode(std::string_view file);

/// Throws std::runtime_error, which names the file and the cause.
Policy load(const std::filesystem::path& path);

/// The policy that Leaper comes with.
const std::shared_ptr<const Policy>& built_in();

}  // namespace leaper::policy
