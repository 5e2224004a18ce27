#include "engine/training/learner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace leaper::training {
namespace {

constexpr float kMeanMemory = 0.9F;
constexpr float kSquareMemory = 0.995F;
constexpr float kEpsilon = 1e-8F;

/// Keeps the averages of a weight that is never used from sinking to denormals, which are slow.
constexpr float kSmallestSlope = 1e-15F;

constexpr float kFirstInputSpread = 0.08F;
constexpr float kFirstOutputSpread = 0.05F;
constexpr float kFirstHiddenBias = 0.25F;

/// The families, and one more that every kind belongs to.
constexpr int kAnyFamily = network::kFamilyCount;
constexpr int kFamilyCount = kAnyFamily + 1;

// The shared rows: a family on a square, a kind anywhere, and the output weights of all stages.
constexpr int kFirstFamilyRow = kNetworkRows;
constexpr int kFirstKindRow = kFirstFamilyRow + 2 * kFamilyCount * kSquareCount;
constexpr int kFirstOutputRow = kFirstKindRow + 2 * network::kKindCount;
constexpr int kPartRows = kFirstOutputRow + 2;

std::vector<std::vector<int>> list_shared_rows() {
  std::vector<std::vector<int>> shared(kNetworkRows);
  for (network::Input input = 0; input < network::kPieceInputs; ++input) {
    const auto piece = network::SeenPiece::from_input(input);
    const int side = int{piece.is_enemy};
    for (const int family : {index_of(family_of(piece.kind)), kAnyFamily}) {
      shared[input].push_back(kFirstFamilyRow + (side * kFamilyCount + family) * kSquareCount +
                              index_of(piece.square));
    }
    shared[input].push_back(kFirstKindRow + side * network::kKindCount + index_of(piece.kind));
  }
  for (int stage = 0; stage < network::kStageCount; ++stage) {
    shared[output_row(stage, false)] = {kFirstOutputRow};
    shared[output_row(stage, true)] = {kFirstOutputRow + 1};
  }
  return shared;
}

void add_row(std::span<float> sum, std::span<const float> row) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += row[i];
}

}  // namespace

Learner::Learner(int width, const network::Network* parent, Random& random)
    : shared_rows_(list_shared_rows()),
      parts_(kPartRows, width),
      mean_(parts_),
      mean_square_(parts_),
      slopes_(parts_),
      weights_(kNetworkRows, width) {
  const int inherited = parent != nullptr ? std::min(parent->width, width) : 0;
  if (parent != nullptr) {
    const Matrix known = to_matrix(*parent);
    for (int row = 0; row < kNetworkRows; ++row) {
      std::ranges::copy(known[row].first(inherited), parts_[row].begin());
    }
  }
  for (int unit = inherited; unit < width; ++unit) {
    parts_[network::kPieceInputs][unit] = kFirstHiddenBias;
    for (int row = kFirstFamilyRow; row < kPartRows; ++row) {
      const float spread = row < kFirstOutputRow ? kFirstInputSpread : kFirstOutputSpread;
      parts_[row][unit] = spread * random.signed_fraction();
    }
  }
  add_up_weights();
}

void Learner::step(const Matrix& gradient, float rate, float decay) {
  std::ranges::fill(slopes_.values, kSmallestSlope);
  for (int row = 0; row < kNetworkRows; ++row) {
    add_row(slopes_[row], gradient[row]);
    for (const int shared : shared_rows_[row]) add_row(slopes_[shared], gradient[row]);
  }

  // Both averages start at zero, which this makes up for.
  const auto steps = static_cast<float>(++steps_);
  const float stride =
      rate * std::sqrt(1 - std::pow(kSquareMemory, steps)) / (1 - std::pow(kMeanMemory, steps));
  const float kept = 1 - rate * decay;
  for (std::size_t i = 0; i < parts_.values.size(); ++i) {
    const float slope = slopes_.values[i];
    float& mean = mean_.values[i];
    float& mean_square = mean_square_.values[i];
    mean += (1 - kMeanMemory) * (slope - mean);
    mean_square += (1 - kSquareMemory) * (slope * slope - mean_square);
    parts_.values[i] =
        parts_.values[i] * kept - stride * mean / (std::sqrt(mean_square) + kEpsilon);
  }
  add_up_weights();
}

void Learner::settle_output_weights() {
  if (std::exchange(is_settled_, true)) return;
  for (int row = output_row(0, false); row < kBiasRow; ++row) {
    for (float& weight : weights_[row]) {
      weight = std::round(weight * network::kOutputOne) / network::kOutputOne;
    }
  }
}

void Learner::add_up_weights() {
  for (int row = 0; row < kNetworkRows; ++row) {
    const bool is_output = row >= output_row(0, false) && row < kBiasRow;
    if (is_output && is_settled_) continue;
    std::ranges::copy(parts_[row], weights_[row].begin());
    for (const int shared : shared_rows_[row]) add_row(weights_[row], parts_[shared]);
    if (is_output) keep_within_limit(row);
  }
}

void Learner::keep_within_limit(int row) {
  for (int unit = 0; unit < weights_.width; ++unit) {
    float& weight = weights_[row][unit];
    const float allowed = std::clamp(weight, -kOutputWeightLimit, kOutputWeightLimit);
    parts_[row][unit] += allowed - weight;
    weight = allowed;
  }
}

bool Learner::has_diverged() const {
  const auto is_finite = [](const Matrix* matrix) {
    return std::ranges::all_of(matrix->values, [](float value) { return std::isfinite(value); });
  };
  return !std::ranges::all_of(std::array{&parts_, &mean_, &mean_square_, &weights_}, is_finite);
}

void Learner::save(std::string& out) const {
  put_fixed(out, steps_, 8);
  for (const Matrix* matrix : {&parts_, &mean_, &mean_square_, &weights_}) {
    for (const float value : matrix->values) put_fixed(out, std::bit_cast<std::uint32_t>(value), 4);
  }
}

void Learner::restore(ByteReader& in) {
  steps_ = in.fixed(8);
  for (Matrix* matrix : {&parts_, &mean_, &mean_square_, &weights_}) {
    for (float& value : matrix->values) {
      value = std::bit_cast<float>(static_cast<std::uint32_t>(in.fixed(4)));
      if (!std::isfinite(value)) throw Malformed("a weight is not a number");
    }
  }
}

}  // namespace leaper::training
