#include "puzzles/survival/sweep_kernel.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzles/survival/sweep_kernel.cpp"  // NOLINT(misc-header-include-cycle)
#include <hwy/foreach_target.h>                                 // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace leaper::puzzles::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void sweep_vectors(std::span<const SweepRow> rows, std::int64_t begin, std::int64_t end,
                   double factor, const double* HWY_RESTRICT from, double* HWY_RESTRICT to) {
  const hn::CappedTag<double, kWidestVector> tag;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(tag));
  const std::int64_t last = begin + (end - begin - 1) / lanes * lanes;
  const auto factors = hn::Set(tag, factor);
  const auto last_factors = hn::IfThenElseZero(hn::FirstN(tag, end - last), factors);

  for (const SweepRow& row : rows) {
    for (std::int64_t col = begin; col < end; col += lanes) {
      const auto pair = [&](int i) HWY_ATTR {
        return hn::Add(hn::LoadU(tag, from + row.landings[i] + col),
                       hn::LoadU(tag, from + row.landings[i + 1] + col));
      };
      const auto sum = hn::Add(hn::Add(pair(0), pair(2)), hn::Add(pair(4), pair(6)));
      hn::StoreU(hn::Mul(sum, col == last ? last_factors : factors), tag, to + row.start + col);
    }
  }
}

}  // namespace
}  // namespace leaper::puzzles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leaper::puzzles {

HWY_EXPORT(sweep_vectors);

void sweep_rows(std::span<const SweepRow> rows, std::int64_t begin, std::int64_t end, double factor,
                const double* from, double* to) {
  HWY_DYNAMIC_DISPATCH(sweep_vectors)(rows, begin, end, factor, from, to);
}

}  // namespace leaper::puzzles
#endif
