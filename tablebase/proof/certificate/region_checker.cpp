#include "tablebase/proof/certificate/region_checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/board/den_threats.hpp"
#include "engine/board/movegen.hpp"
#include "engine/board/notation.hpp"
#include "engine/support/stopping.hpp"
#include "engine/system/parallel.hpp"

namespace leaper::proof {
namespace {

/// A position is answered if the defender can enter the den, or move into the region. The region is
/// closed if every move of the attacker leads from it to an answered position.
///
/// Moves are generated on a board without the column piece, and each is then tried for all of that
/// piece's squares at once.
class RegionCheck {
 public:
  RegionCheck(const Region& region, const Rules& rules, Color defender)
      : region_(region), rules_(rules), defender_(defender), answered_(region.formations.size()) {
    for (const Animal animal : animals_in(region.attackers)) {
      attackers_.push_back(make_piece(~defender, animal));
    }
  }

  void find_answers(std::size_t formation) {
    const Position board = position_of(region_.formations[formation], defender_);
    std::vector<Bitboard>& answered = answered_[formation];
    answered.assign(region_.rows_per_formation(), intruders(board, defender_) ? ~Bitboard{0} : 0);
    for (const Animal animal : animals_in(board.animals(defender_))) {
      const Piece piece = make_piece(defender_, animal);
      const Square from = board.square_of(piece);
      for (const Square to : squares_in(destinations(rules_, board, piece, from))) {
        Formation next = region_.formations[formation];
        next[index_of(animal)] = to;
        if (const auto found = region_.find(next)) {
          add_answers(Move(piece, from, to), region_.rows_of(*found), answered);
        }
      }
    }
  }

  /// After find_answers() for every formation.
  void require_closed(std::size_t formation) const {
    Position defenders = position_of(region_.formations[formation], defender_);
    defenders.set_side_to_move(~defender_);
    const Answers answers = answers_from(formation);
    const std::span<const Bitboard> rows = region_.rows_of(formation);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row] == 0) continue;
      Position board = defenders;
      for (int nth = 1; nth < std::ssize(attackers_); ++nth) {
        place(board, attackers_[nth], Region::square_in(row, nth));
      }
      const Bitboard faults =
          rows[row] & (column_escapes(board, answers, row) | other_escapes(board, answers, row));
      if (faults == 0) continue;
      place(board, attackers_[0], lowest_square(faults));
      fail("a move has no answer", board);
    }
  }

  void require_covered(const Position& root) const {
    const auto is_answer = [&](Move move) { return region_.holds(root.after(move)); };
    const bool is_covered = root.side_to_move() == defender_
                                ? std::ranges::any_of(legal_moves(rules_, root), is_answer)
                                : !is_decided(root) && region_.holds(root);
    if (!is_covered) fail("the root is left out", root);
  }

 private:
  /// The answered rows after a quiet move, and after the capture of each animal.
  struct Answers {
    const Bitboard* quiet = nullptr;
    std::array<const Bitboard*, kAnimalCount> without{};

    Bitboard after_landing(Square to, const Position& board, std::size_t row) const {
      const std::optional<Piece> victim = board.piece_on(to);
      const Bitboard* const rows = victim ? without[index_of(animal_of(*victim))] : quiet;
      return rows != nullptr && !contains(kDens, to) ? rows[row] : 0;
    }
  };

  Answers answers_from(std::size_t formation) const {
    Answers answers{answered_[formation].data()};
    for (int victim = 0; victim < kAnimalCount; ++victim) {
      Formation rest = region_.formations[formation];
      rest[victim] = Square::none;
      if (const auto found = region_.find(rest)) answers.without[victim] = answered_[*found].data();
    }
    return answers;
  }

  /// The rows of `next` with an attacker where the move lands are empty, or require_closed() fails.
  void add_answers(Move move, std::span<const Bitboard> next, std::span<Bitboard> answered) const {
    const auto takes = [&](int nth) {
      return rules_.captures(move.piece(), move.from(), animal_of(attackers_[nth]), move.to());
    };
    // A rat is always the column piece, so no other can block a leap.
    const Bitboard unhindered = ~(leapt_over(move.from(), move.to()) | bit(move.to()));
    const Bitboard capture = takes(0) ? bit(move.to()) : 0;
    const auto before = [&](Bitboard after) {
      return (after & unhindered) | (capture & -(after >> index_of(Square::none)));
    };
    for (std::size_t row = 0; row < next.size(); ++row) answered[row] |= before(next[row]);
    for (int nth = 1; nth < std::ssize(attackers_); ++nth) {
      const std::size_t captured = Region::moved(0, nth, Square::none);
      for (std::size_t row = captured; takes(nth) && row < next.size();
           row = (row + 1) | captured) {
        answered[Region::moved(row, nth, move.to())] |= before(next[row]);
      }
    }
  }

  /// The column piece's squares from which it has a move with no answer. Every step and leap can be
  /// made both ways, so they are found from where it lands.
  Bitboard column_escapes(const Position& board, const Answers& answers, std::size_t row) const {
    const Piece piece = attackers_[0];
    const Bitboard landings = habitat_of(piece) & ~board.occupied() & (~answers.quiet[row] | kDens);
    Bitboard origins = neighbours(landings);
    for (const Square to : squares_in(landings & rules_.leap_origins(animal_of(piece)))) {
      origins |= reach(rules_, board, piece, to);
    }
    for (const Square to : squares_in(board.occupied(defender_) & habitat_of(piece))) {
      if (contains(answers.after_landing(to, board, row), to)) continue;
      for (const Square from : squares_in(reach(rules_, board, piece, to))) {
        if (capturable(rules_, board, piece, from, bit(to)) != 0) origins |= bit(from);
      }
    }
    return origins;
  }

  /// The column piece's squares with which another attacker has a move with no answer.
  Bitboard other_escapes(const Position& board, const Answers& answers, std::size_t row) const {
    Bitboard columns = 0;
    for (int nth = 1; nth < std::ssize(attackers_); ++nth) {
      const Square from = Region::square_in(row, nth);
      for (const Square to : squares_in(destinations(rules_, board, attackers_[nth], from))) {
        const Bitboard in_the_way = bit(to) | (leapt_over(from, to) & rules_.own_rat_blocks_on());
        columns |= ~(answers.after_landing(to, board, Region::moved(row, nth, to)) | in_the_way);
      }
    }
    return columns;
  }

  void place(Position& board, Piece piece, Square square) const {
    if (square == Square::none) return;
    if (!contains(habitat_of(piece) & ~board.occupied(), square)) {
      fail("a position is impossible", board);
    }
    board.put(piece, square);
  }

  [[noreturn]] void fail(const std::string& cause, const Position& position) const {
    throw Malformed(
        fmt::format("in {}'s region, {}: {}", to_string(defender_), cause, to_fen(position)));
  }

  const Region& region_;
  const Rules& rules_;
  Color defender_;
  std::vector<Piece> attackers_;
  std::vector<std::vector<Bitboard>> answered_;  ///< By formation, with the defender to move.
};

}  // namespace

void check_region(const Region& region, const Rules& rules, const Position& root, Color defender,
                  const std::stop_token& stop, int threads) {
  RegionCheck check(region, rules, defender);
  const auto for_each_formation = [&](const auto& work) {
    parallel_for(threads, region.formations.size(), [&](std::size_t formation) {
      if (is_stopped(stop)) throw Malformed("the check was stopped");
      work(formation);
    });
  };
  check.require_covered(root);
  for_each_formation([&](std::size_t formation) { check.find_answers(formation); });
  for_each_formation([&](std::size_t formation) { check.require_closed(formation); });
}

}  // namespace leaper::proof
