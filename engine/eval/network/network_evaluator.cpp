#include "engine/eval/network/network_evaluator.hpp"

namespace leaper::network {
namespace {

void add_rows(const Network& network, const Views& inputs, NetworkEvaluator::Sums& sums) {
  const int width = network.width;
  for (int view = 0; view < kViewCount; ++view) {
    const std::int16_t* const row = &network.input_weights[inputs[view] * width];
    std::int16_t* const sum = &sums.values[view * width];
    for (int i = 0; i < width; ++i) sum[i] = static_cast<std::int16_t>(sum[i] + row[i]);
  }
}

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Rules& rules, std::shared_ptr<const Network> network,
                                   Kernel kernel)
    : network_(std::move(network)), kernel_(kernel) {
  const int width = network_->width;
  for (int pieces = 0; pieces <= kPieceCount; ++pieces) {
    const int stage = stage_of(pieces);
    const std::int16_t* const mover = &network_->output_weights[stage * 2 * width];
    const std::int16_t* const waiter = mover + width;
    const std::int16_t* const inputs = network_->input_weights.data();
    stages_[pieces] = {{{{width, inputs, {mover, waiter}}, {width, inputs, {waiter, mover}}}},
                       network_->output_biases[stage]};
  }
  for (int piece = 0; piece < kPieceCount; ++piece) {
    for (const Square square : kSquares) {
      views_[piece][index_of(square)] =
          views_of(seen_by(Color::white, rules, static_cast<Piece>(piece), square));
    }
  }
  empty_board_.values.fill(0);
  for (const int rule : BitRange<int>(rule_inputs_of(rules))) {
    const auto input = static_cast<Input>(kPieceInputs + rule);
    add_rows(*network_, {input, input, input, input}, empty_board_);
  }
}

Score NetworkEvaluator::start(const Position& position, Sums& sums) const {
  Sums board = empty_board_;
  for (const Square square : squares_in(position.occupied())) {
    add_rows(*network_, views_[index_of(*position.piece_on(square))][index_of(square)], board);
  }
  return after_pass(board, position, sums);
}

}  // namespace leaper::network
