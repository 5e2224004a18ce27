#include "engine/eval/network/kernels.hpp"

#include <algorithm>

#include "engine/eval/network/network.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eval/network/kernels.cpp"  // NOLINT(misc-header-include-cycle)
#include <hwy/foreach_target.h>                               // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace leaper::network::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

Kernel kernel_of_target() { return scalar_kernel; }

#else

namespace hn = hwy::HWY_NAMESPACE;

template <bool Captures>
HWY_INLINE std::int32_t update_views(const Layers& layers, const Change& change,
                                     const std::int16_t* HWY_RESTRICT before,
                                     std::int16_t* HWY_RESTRICT after) {
  const hn::CappedTag<std::int16_t, kWidthStep> narrow;
  const hn::Repartition<std::int32_t, decltype(narrow)> wide;
  const auto width = static_cast<std::size_t>(layers.width);
  const auto zero = hn::Zero(narrow);
  const auto one = hn::Set(narrow, kHiddenOne);
  auto low = hn::Zero(wide);
  auto high = hn::Zero(wide);

  for (std::size_t view = 0; view < kViewCount; ++view, before += width, after += width) {
    const auto row = [&](const Views* views) {
      return layers.input_weights + (*views)[view] * width;
    };
    const std::int16_t* const added = row(change.added);
    const std::int16_t* const removed = row(change.removed);
    const std::int16_t* const captured = Captures ? row(change.captured) : nullptr;
    const std::int16_t* const weights = layers.output_weights[view / 2];
    for (std::size_t i = 0; i < width; i += hn::Lanes(narrow)) {
      auto sum = hn::Add(hn::Load(narrow, before + i),
                         hn::Sub(hn::Load(narrow, added + i), hn::Load(narrow, removed + i)));
      if constexpr (Captures) sum = hn::Sub(sum, hn::Load(narrow, captured + i));
      hn::Store(sum, narrow, after + i);
      // The unit times its weight fits 16 bits, which its square would not.
      const auto unit = hn::Min(hn::Max(sum, zero), one);
      const auto weighted = hn::Mul(unit, hn::Load(narrow, weights + i));
      low = hn::ReorderWidenMulAccumulate(wide, weighted, unit, low, high);
    }
  }
  return hn::GetLane(hn::SumOfLanes(wide, hn::Add(low, high)));
}

std::int32_t vector_kernel(const Layers& layers, const Change& change, const std::int16_t* before,
                           std::int16_t* after) {
  return change.captured == nullptr ? update_views<false>(layers, change, before, after)
                                    : update_views<true>(layers, change, before, after);
}

Kernel kernel_of_target() { return vector_kernel; }

#endif

}  // namespace
}  // namespace leaper::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leaper::network {

std::int32_t scalar_kernel(const Layers& layers, const Change& change, const std::int16_t* before,
                           std::int16_t* after) {
  const int width = layers.width;
  std::uint32_t output = 0;
  for (int view = 0; view < kViewCount; ++view, before += width, after += width) {
    const auto row = [&](const Views* views) {
      return layers.input_weights + (*views)[view] * width;
    };
    for (int i = 0; i < width; ++i) {
      const int captured = change.captured == nullptr ? 0 : row(change.captured)[i];
      after[i] = static_cast<std::int16_t>(before[i] + row(change.added)[i] -
                                           row(change.removed)[i] - captured);
      const int unit = std::clamp<int>(after[i], 0, kHiddenOne);
      output += static_cast<std::uint32_t>(unit * unit * layers.output_weights[view / 2][i]);
    }
  }
  return static_cast<std::int32_t>(output);
}

HWY_EXPORT(kernel_of_target);

Kernel best_kernel() { return HWY_DYNAMIC_DISPATCH(kernel_of_target)(); }

}  // namespace leaper::network
#endif
