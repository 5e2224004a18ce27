#pragma once

// The network in floating point, while it learns.

#include <span>

#include "engine/eval/network/network.hpp"
#include "engine/support/aligned_vector.hpp"

namespace leaper::training {

/// Rows of one number for each hidden unit of a view.
struct Matrix {
  Matrix(int row_count, int units)
      : rows(row_count), width(units), values(static_cast<std::size_t>(rows * width)) {}

  std::span<float> operator[](int row) { return std::span(values).subspan(row * width, width); }
  std::span<const float> operator[](int row) const {
    return std::span(values).subspan(row * width, width);
  }

  int rows;
  int width;
  AlignedVector<float> values;
};

// A network's matrix has a row for each input, two for each stage's output weights, and last one
// that starts with the stages' biases.
constexpr int output_row(int stage, bool for_waiter) {
  return network::kInputCount + 2 * stage + int{for_waiter};
}
inline constexpr int kBiasRow = output_row(network::kStageCount, false);
inline constexpr int kNetworkRows = kBiasRow + 1;

inline constexpr float kOutputWeightLimit =
    float{network::kLargestOutputWeight} / network::kOutputOne;

network::Network to_network(const Matrix& weights);
Matrix to_matrix(const network::Network& network);

}  // namespace leaper::training
