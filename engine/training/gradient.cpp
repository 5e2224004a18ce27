#include "engine/training/gradient.hpp"

#include <cmath>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/training/gradient.cpp"  // NOLINT(misc-header-include-cycle)
#include <hwy/foreach_target.h>                            // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace leaper::training::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using network::kViewCount;

constexpr hn::CappedTag<float, network::kWidthStep / 2> kFloats;

constexpr auto kViewsOfInput = [] {
  std::array<network::Views, network::kPieceInputs> views{};
  for (network::Input input = 0; input < network::kPieceInputs; ++input) {
    views[input] = views_of(network::SeenPiece::from_input(input));
  }
  return views;
}();

/// One sample's way through the network and back.
class Pass {
 public:
  explicit Pass(const Matrix& weights) : weights_(weights.values.data()), width_(weights.width) {}

  /// Returns the output, which is a logit.
  float forward(const Sample& sample) {
    list_rows(sample);
    auto output = hn::Zero(kFloats);
    for (int view = 0; view < kViewCount; ++view) {
      const float* const output_weights = weights_ + output_offset(view);
      // Two vectors at a time, since each addition waits for the one before it.
      for (std::size_t i = 0; i < width_; i += 2 * lanes_) {
        auto first = hn::Zero(kFloats);
        auto second = hn::Zero(kFloats);
        for (const std::uint32_t row : rows_of(view)) {
          first = hn::Add(first, hn::Load(kFloats, weights_ + row + i));
          second = hn::Add(second, hn::Load(kFloats, weights_ + row + i + lanes_));
        }
        output = activate(first, &units_[view][i], output_weights + i, output);
        output = activate(second, &units_[view][i + lanes_], output_weights + i + lanes_, output);
      }
    }
    return hn::GetLane(hn::SumOfLanes(kFloats, output)) + weights_[bias_offset()];
  }

  /// `slope` is the loss's derivative by the output.
  void backward(float slope, float* HWY_RESTRICT gradient) const {
    gradient[bias_offset()] += slope;
    for (int view = 0; view < kViewCount; ++view) {
      for (std::size_t i = 0; i < width_; i += 2 * lanes_) {
        const auto first = slope_at_sum(slope, view, i, gradient);
        const auto second = slope_at_sum(slope, view, i + lanes_, gradient);
        for (const std::uint32_t row : rows_of(view)) {
          add_to(gradient + row + i, first);
          add_to(gradient + row + i + lanes_, second);
        }
      }
    }
  }

 private:
  using Vector = hn::Vec<decltype(kFloats)>;

  static void add_to(float* numbers, Vector change) {
    hn::Store(hn::Add(hn::Load(kFloats, numbers), change), kFloats, numbers);
  }

  static Vector activate(Vector sum, float* units, const float* weights, Vector output) {
    const auto unit = hn::Min(hn::Max(sum, hn::Zero(kFloats)), hn::Set(kFloats, 1));
    hn::Store(unit, kFloats, units);
    return hn::MulAdd(hn::Mul(unit, unit), hn::Load(kFloats, weights), output);
  }

  /// Also adds the gradient of the units' output weights.
  Vector slope_at_sum(float slope, int view, std::size_t i, float* gradient) const {
    const auto unit = hn::Load(kFloats, &units_[view][i]);
    const auto sloped = hn::Mul(unit, hn::Set(kFloats, slope));
    add_to(gradient + output_offset(view) + i, hn::Mul(sloped, unit));
    const auto weight = hn::Load(kFloats, weights_ + output_offset(view) + i);
    return hn::IfThenElseZero(hn::Lt(unit, hn::Set(kFloats, 1)),
                              hn::Mul(hn::Add(sloped, sloped), weight));
  }

  void list_rows(const Sample& sample) {
    stage_ = network::stage_of(sample.piece_count);
    row_count_ = 0;
    for (const network::Input piece : std::span(sample.pieces).first(sample.piece_count)) {
      for (int view = 0; view < kViewCount; ++view) {
        rows_[view][row_count_] = kViewsOfInput[piece][view] * width_;
      }
      ++row_count_;
    }
    for (const int rule : BitRange<int>(sample.rule_inputs)) {
      for (auto& rows : rows_) rows[row_count_] = (network::kPieceInputs + rule) * width_;
      ++row_count_;
    }
  }

  std::span<const std::uint32_t> rows_of(int view) const {
    return std::span(rows_[view]).first(row_count_);
  }
  std::size_t output_offset(int view) const { return output_row(stage_, view >= 2) * width_; }
  std::size_t bias_offset() const { return kBiasRow * width_ + stage_; }

  alignas(kVectorAlignment) std::array<std::array<float, network::kMaxWidth>, kViewCount> units_{};
  std::array<std::array<std::uint32_t, kPieceCount + network::kRuleInputs>, kViewCount> rows_{};
  const float* weights_;
  std::uint32_t width_;
  std::size_t lanes_ = hn::Lanes(kFloats);
  std::size_t row_count_ = 0;
  int stage_ = 0;
};

double vector_loss(const Matrix& weights, std::span<const Sample> samples, Matrix* gradient) {
  Pass pass(weights);
  double loss = 0;
  for (const Sample& sample : samples) {
    const float predicted = 1 / (1 + std::exp(-pass.forward(sample)));
    const float error = predicted - sample.expected_score();
    loss += error * error;
    if (gradient != nullptr) {
      pass.backward(2 * error * predicted * (1 - predicted), gradient->values.data());
    }
  }
  return loss;
}

}  // namespace
}  // namespace leaper::training::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leaper::training {

HWY_EXPORT(vector_loss);

double summed_loss(const Matrix& weights, std::span<const Sample> samples, Matrix* gradient) {
  return HWY_DYNAMIC_DISPATCH(vector_loss)(weights, samples, gradient);
}

}  // namespace leaper::training
#endif
