#include "engine/training/fit_policy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "engine/eval/policy/predictor.hpp"
#include "engine/search/heading.hpp"
#include "engine/support/random.hpp"

namespace leaper::training {
namespace {

using policy::kUnits;
using policy::Row;
using Units = std::array<float, kUnits>;
using ByHeading = std::array<float, kMaxMoves>;

constexpr float kWeightLimit = float{INT8_MAX} / policy::kWeightOne;
constexpr float kFirstSelfWeight = 0.3F;
constexpr float kFirstDirectionSpread = 0.7F;

/// The softmax over a sample's quiet moves. Other headings get zero.
template <typename LogitOf>
ByHeading probabilities_of(const Rules& rules, const Position& position, LogitOf logit_of) {
  constexpr float kImpossible = -1e30F;
  ByHeading values;
  values.fill(kImpossible);
  for (const Move move : legal_moves(rules, position)) {
    if (!position.is_capture(move)) values[heading_of(move)] = logit_of(heading_of(move));
  }
  const float highest = std::ranges::max(values);
  float total = 0;
  for (float& value : values) total += value = value > kImpossible ? std::exp(value - highest) : 0;
  for (float& value : values) value /= total;
  return values;
}

double loss_of(const ByHeading& probabilities, Move chosen) {
  return -std::log(std::max(probabilities[heading_of(chosen)], 1e-20F));
}

/// By value, so that the compiler knows that the two do not overlap.
void add_to(Units& sum, Units row, float times = 1) {
  for (int unit = 0; unit < kUnits; ++unit) sum[unit] += times * row[unit];
}

/// The policy in floating point. A sample touches few rows, so each is a step of plain descent.
class PolicyLearner {
 public:
  PolicyLearner(const std::vector<Rules>& rules, const policy::Policy* parent, Random& random)
      : rules_(rules), bases_(rules.begin(), rules.end()), rows_(policy::kRowCount) {
    if (parent == nullptr) {
      start_anew(random);
      return;
    }
    for (std::size_t i = 0; i < parent->weights.size(); ++i) {
      rows_[i / kUnits][i % kUnits] = static_cast<float>(parent->weights[i]) / policy::kWeightOne;
    }
  }

  /// Returns the sample's loss before the step.
  double learn(const MoveSample& sample, float rate) {
    const Position& position = sample.position;
    const policy::Scene scene(bases_[sample.rules], position);
    const std::array board_rows = {scene.board_rows(false), scene.board_rows(true)};
    const std::array boards = {sum_of(board_rows[0]), sum_of(board_rows[1])};
    const auto animals = animals_in(position.animals(position.side_to_move()));
    for (const Animal animal : animals) {
      Layer& layer = layers_[index_of(animal)];
      layer.rows = scene.rows_of(animal);
      layer.units = sum_of(layer.rows.pairs);
      add_to(layer.units, rows_[layer.rows.self]);
      add_to(layer.units, boards[int{layer.rows.is_mirrored}]);
      for (float& unit : layer.units) unit = std::max(unit, 0.0F);
    }
    ByHeading errors = probabilities_of(rules_[sample.rules], position, [&](Heading heading) {
      const Layer& layer = layers_[heading / kDirectionCount];
      const Units& output = rows_[layer.rows.outputs[heading % kDirectionCount]];
      return std::inner_product(output.begin(), output.end(), layer.units.begin(), 0.0F);
    });
    const double loss = loss_of(errors, sample.move);

    errors[heading_of(sample.move)] -= 1;
    std::array<Units, 2> board_changes{};
    for (const Animal animal : animals) {
      const Layer& layer = layers_[index_of(animal)];
      const auto own_errors = std::span(errors).subspan(index_of(animal) * kDirectionCount);
      add_to(board_changes[int{layer.rows.is_mirrored}], descend(layer, own_errors, rate));
    }
    for (const int half : {0, 1}) add_to_each(board_rows[half], board_changes[half]);
    return loss;
  }

  /// Keeps each weight within what a file can hold.
  void clip() {
    for (Units& row : rows_) {
      for (float& weight : row) weight = std::clamp(weight, -kWeightLimit, kWeightLimit);
    }
  }

  policy::Policy rounded() const {
    policy::Policy made;
    for (std::size_t i = 0; i < made.weights.size(); ++i) {
      const float weight = rows_[i / kUnits][i % kUnits];
      made.weights[i] = static_cast<std::int8_t>(std::lround(weight * policy::kWeightOne));
    }
    return made;
  }

 private:
  struct Layer {
    policy::AnimalRows rows;
    Units units;
  };

  /// All animals start with the same outputs, so that the rows that they share mean one thing.
  void start_anew(Random& random) {
    std::array<Units, kDirectionCount> outputs{};
    for (Units& output : outputs) {
      for (float& weight : output) weight = kFirstDirectionSpread * random.signed_fraction();
    }
    for (int self = 0; self < policy::kSelfRows; ++self) {
      rows_[policy::kFirstSelfRow + self].fill(kFirstSelfWeight);
      std::ranges::copy(outputs, &rows_[policy::kFirstOutputRow + self * kDirectionCount]);
    }
  }

  /// Changes the animal's own rows, and returns the change that the board's rows are due.
  Units descend(const Layer& layer, std::span<const float> errors, float rate) {
    Units change{};
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      Units& output = rows_[layer.rows.outputs[direction]];
      add_to(change, output, -rate * errors[direction]);
      add_to(output, layer.units, -rate * errors[direction]);
    }
    for (int unit = 0; unit < kUnits; ++unit) {
      change[unit] = layer.units[unit] > 0 ? change[unit] : 0;
    }
    add_to(rows_[layer.rows.self], change);
    add_to_each(layer.rows.pairs, change);
    return change;
  }

  Units sum_of(const policy::PieceRows& rows) const {
    Units sum{};
    for (const Row row : rows) add_to(sum, rows_[row]);
    return sum;
  }

  void add_to_each(const policy::PieceRows& rows, const Units& change) {
    for (const Row row : rows) add_to(rows_[row], change);
    rows_[policy::kBlankRow] = {};
  }

  const std::vector<Rules>& rules_;
  std::vector<policy::RowBases> bases_;
  AlignedVector<Units> rows_;
  std::array<Layer, kAnimalCount> layers_{};
};

}  // namespace

policy::Policy fit_policy(MoveSet& data, const PolicySettings& settings,
                          const std::function<void(const EpochReport&)>& on_epoch) {
  constexpr std::size_t kStepsBetweenClips = 16'384;
  Random random(settings.seed);
  PolicyLearner learner(data.rules, settings.parent.get(), random);
  const std::size_t steps = data.training.size() * settings.epochs;
  std::size_t steps_left = steps;
  for (int epoch = 1; epoch <= settings.epochs; ++epoch) {
    random.shuffle(std::span(data.training));
    double loss = 0;
    for (const MoveSample& sample : data.training) {
      const float pace = static_cast<float>(steps_left--) / static_cast<float>(steps);
      loss += learner.learn(sample, settings.rate * pace);
      if (steps_left % kStepsBetweenClips == 0) learner.clip();
    }
    if (!std::isfinite(loss)) throw std::runtime_error("the fit has diverged; try a lower rate");
    learner.clip();
    if (!on_epoch) continue;
    on_epoch({epoch, loss / static_cast<double>(data.training.size()),
              held_out_loss(data, std::make_shared<policy::Policy>(learner.rounded()))});
  }
  return learner.rounded();
}

double held_out_loss(const MoveSet& data, const std::shared_ptr<const policy::Policy>& policy) {
  std::vector<policy::Predictor> predictors;
  predictors.reserve(data.rules.size());
  for (const Rules& rules : data.rules) predictors.emplace_back(rules, policy);
  double loss = 0;
  policy::Logits logits{};
  const auto logit_of = [&](Heading heading) {
    return static_cast<float>(logits[heading]) / policy::kLogitOne;
  };
  for (const auto& [position, move, rules] : data.held_out) {
    predictors[rules].predict(position, logits);
    loss += loss_of(probabilities_of(data.rules[rules], position, logit_of), move);
  }
  return loss / static_cast<double>(data.held_out.size());
}

}  // namespace leaper::training
