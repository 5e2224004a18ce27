#include "engine/training/matrix.hpp"

#include <algorithm>
#include <cmath>

namespace leaper::training {
namespace {

template <typename Integers>
void round_into(Integers& integers, const float* numbers, double one, double limit) {
  for (auto& integer : integers) {
    integer = static_cast<typename Integers::value_type>(
        std::lround(std::clamp(*numbers++ * one, -limit, limit)));
  }
}

template <typename Integers>
void scale_into(float* numbers, const Integers& integers, float one) {
  for (const auto integer : integers) *numbers++ = static_cast<float>(integer) / one;
}

}  // namespace

network::Network to_network(const Matrix& weights) {
  network::Network network(weights.width);
  round_into(network.input_weights, weights[0].data(), network::kHiddenOne, INT16_MAX);
  round_into(network.output_weights, weights[output_row(0, false)].data(), network::kOutputOne,
             network::kLargestOutputWeight);
  round_into(network.output_biases, weights[kBiasRow].data(), network::kLogitOne, INT32_MAX);
  return network;
}

Matrix to_matrix(const network::Network& network) {
  Matrix weights(kNetworkRows, network.width);
  scale_into(weights[0].data(), network.input_weights, network::kHiddenOne);
  scale_into(weights[output_row(0, false)].data(), network.output_weights, network::kOutputOne);
  scale_into(weights[kBiasRow].data(), network.output_biases, network::kLogitOne);
  return weights;
}

}  // namespace leaper::training
