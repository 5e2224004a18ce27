#include "tablebase/proof/line.hpp"

#include <algorithm>

#include "engine/board/den_threats.hpp"
#include "engine/board/movegen.hpp"
#include "tablebase/proof/key_map.hpp"

namespace leaper::proof {
namespace {

Move move_of(const Step& step, const Position& position) {
  return {position.piece_on(step.from).value(), step.from, step.to};
}

/// No move if the game is over, or if the tables do not have the position and its distance.
Move move_from_leaf(const Rules& rules, const Position& position, const tb::Prober& tables,
                    int table_pieces) {
  const MoveList moves = legal_moves(rules, position);
  if (moves.empty()) return {};
  if (can_enter_den(position)) {
    return *std::ranges::find(moves, den_of(~position.side_to_move()), &Move::to);
  }
  if (position.piece_count() > table_pieces) return {};
  const tb::PositionReport report = tables.probe_moves(position, tb::kNoDeadline);
  return report.value && report.moves.front().value == report.value ? report.moves[0].move : Move();
}

std::vector<Move> drawing_move(const Certificate& certificate, const tb::Prober& tables) {
  const Position& root = certificate.root;
  if (const std::optional<Region>& region = certificate.regions[index_of(root.side_to_move())]) {
    const MoveList moves = legal_moves(Rules(certificate.switches), root);
    return {
        *std::ranges::find_if(moves, [&](Move move) { return region->holds(root.after(move)); })};
  }
  const Strategy& steps = certificate.strategies[index_of(root.side_to_move())];
  const auto step = std::ranges::find(steps, squares_of(root), &Step::squares);
  const Move move = step != steps.end() ? move_of(*step, root)
                                        : move_from_leaf(Rules(certificate.switches), root, tables,
                                                         certificate.table_pieces);
  return move ? std::vector{move} : std::vector<Move>();
}

}  // namespace

std::vector<Move> line_of(const Certificate& certificate, const tb::Prober& tables) {
  if (certificate.value == Wdl::draw) return drawing_move(certificate, tables);
  const Rules rules(certificate.switches);
  const Color mover = certificate.root.side_to_move();
  const Color winner = certificate.value == Wdl::win ? mover : ~mover;
  const Strategy& steps = certificate.strategies[index_of(winner)];
  KeyMap<std::size_t> numbers;  // From 1.
  for (std::size_t i = steps.size(); i > 0; --i) {
    numbers[position_of(steps[i - 1].squares, winner).key()] = i;
  }
  const auto number_of = [&](const Position& position) {
    const std::size_t* const number = numbers.find(position.key());
    return number != nullptr ? *number : 0;
  };

  std::vector<Move> line;
  for (Position position = certificate.root;; position.play(line.back())) {
    Move move = move_from_leaf(rules, position, tables, certificate.table_pieces);
    const MoveList moves = legal_moves(rules, position);
    if (!move && !moves.empty() && position.side_to_move() != winner) {
      // Later steps are the longer wins.
      move =
          std::ranges::max(moves, {}, [&](Move reply) { return number_of(position.after(reply)); });
    } else if (!move && number_of(position) > 0) {
      move = move_of(steps[number_of(position) - 1], position);
    }
    if (!move) return line;
    line.push_back(move);
  }
}

}  // namespace leaper::proof
