#include "engine/eval/policy/predictor.hpp"

#include <algorithm>
#include <utility>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eval/policy/predictor.cpp"  // NOLINT(misc-header-include-cycle)
#include <hwy/foreach_target.h>                                // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace leaper::policy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int16_t, kUnits> kLanes;
using Vector = hn::Vec<decltype(kLanes)>;

constexpr int kLogitShift = 4;
static_assert(kLogitOne << kLogitShift == kWeightOne * kWeightOne);

HWY_INLINE Vector load_row(const std::int8_t* weights, Row row) {
  const hn::Rebind<std::int8_t, decltype(kLanes)> bytes;
  return hn::PromoteTo(kLanes, hn::LoadU(bytes, weights + std::size_t{row} * kUnits));
}

HWY_INLINE Vector sum_of_rows(const std::int8_t* weights, const PieceRows& rows) {
  Vector sum = hn::Zero(kLanes);
  for (const Row row : rows) sum = hn::Add(sum, load_row(weights, row));
  return sum;
}

HWY_INLINE int dot_product(Vector units, Vector weights) {
#if HWY_TARGET == HWY_SCALAR
  return hn::GetLane(units) * hn::GetLane(weights);
#else
  const hn::Repartition<std::int32_t, decltype(kLanes)> wide;
  auto high = hn::Zero(wide);
  const auto low = hn::ReorderWidenMulAccumulate(wide, units, weights, hn::Zero(wide), high);
  return hn::GetLane(hn::SumOfLanes(wide, hn::Add(low, high)));
#endif
}

HWY_FLATTEN void predict_moves(const std::int8_t* weights, const RowBases& bases,
                               const Position& position, Logits& logits) {
  // All rows are listed first. Taking their numbers straight from the vectors is slower.
  const Scene scene(bases, position);
  const auto animals = animals_in(position.animals(position.side_to_move()));
  const std::array board_rows = {scene.board_rows(false), scene.board_rows(true)};
  std::array<AnimalRows, kAnimalCount> animal_rows;
  for (const Animal animal : animals) animal_rows[index_of(animal)] = scene.rows_of(animal);

  alignas(kVectorAlignment) std::array<std::array<std::int16_t, kUnits>, 2> boards;
  for (std::size_t half = 0; half < boards.size(); ++half) {
    for (std::size_t i = 0; i < kUnits; i += hn::Lanes(kLanes)) {
      hn::Store(sum_of_rows(weights + i, board_rows[half]), kLanes, &boards[half][i]);
    }
  }
  for (const Animal animal : animals) {
    const AnimalRows& rows = animal_rows[index_of(animal)];
    std::array<int, kDirections> outputs{};
    for (std::size_t i = 0; i < kUnits; i += hn::Lanes(kLanes)) {
      const Vector board = hn::Load(kLanes, &boards[int{rows.is_mirrored}][i]);
      const Vector own = hn::Add(load_row(weights + i, rows.self), board);
      const Vector sum = hn::Add(own, sum_of_rows(weights + i, rows.pairs));
      const Vector units = hn::Max(sum, hn::Zero(kLanes));
      for (int direction = 0; direction < kDirections; ++direction) {
        outputs[direction] += dot_product(units, load_row(weights + i, rows.outputs[direction]));
      }
    }
    for (int direction = 0; direction < kDirections; ++direction) {
      const int logit = outputs[direction] >> kLogitShift;
      logits[index_of(animal) * kDirections + direction] =
          static_cast<std::int16_t>(std::clamp(logit, -kLargestLogit, kLargestLogit));
    }
  }
}

}  // namespace
}  // namespace leaper::policy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leaper::policy {

HWY_EXPORT(predict_moves);

Predictor::Predictor(const Rules& rules, std::shared_ptr<const Policy> policy)
    : bases_(rules), policy_(std::move(policy)) {}

void Predictor::predict(const Position& position, Logits& logits) const {
  HWY_DYNAMIC_DISPATCH(predict_moves)(policy_->weights.data(), bases_, position, logits);
}

}  // namespace leaper::policy
#endif
