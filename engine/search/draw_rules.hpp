#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/eval/score.hpp"
#include "engine/search/request.hpp"

namespace leaper {

/// The option `Contempt` in the units of Score. Analysis and a search for a mate have none.
int contempt_for(const Game& game, const SearchRequest& request);

/// Repetition, the move limit and the worth of a draw, as one search thread sees them.
///
/// A forced win never needs to repeat a position of its own. So the only repetitions that can spoil
/// one are of the *spent* positions, which the game has already had twice.
class DrawRules {
 public:
  /// `fade` is as in Tuning. `contempt` is what the side to move would give to avoid a draw.
  DrawRules(const Game& game, int fade, int contempt = 0);

  std::span<const Position> spent_positions() const { return spent_; }

  /// Notes a position on the line being searched, until the matching leave().
  void enter(Key key) { repetitions_.push(key); }
  void leave() { repetitions_.pop(); }

  /// `key` is what enter() would be given for the position.
  bool is_draw(const Position& position, Key key) const {
    return position.quiet_plies() >= move_limit_ || repetitions_.is_draw(key);
  }
  bool is_draw(const Position& position) const { return is_draw(position, position.key()); }

  /// Whether a game that ends in `plies` does so within the move limit, even with no capture.
  bool fits_move_limit(const Position& position, int plies) const {
    return position.quiet_plies() + plies <= move_limit_;
  }

  /// Whether a quiet move might draw although it leaves the den open.
  bool may_excuse_check(const Position& position) const {
    return spent_with_open_den_ || !fits_move_limit(position, 2);
  }

  /// An estimate, less as the move limit nears, so that progress pays. Contempt raises estimates
  /// rather than lowers draws, so a draw is 0 everywhere.
  Score faded(Score estimate, const Position& position) const {
    const int value = estimate.value() + contempt_[index_of(position.side_to_move())];
    // Nearly all of it comes late. An early fade makes the leader trade its lead for a capture.
    const int share = position.quiet_plies() * share_per_ply_;
    const int gone = (share + 15 * fourth_power(share)) * fade_ >> 12;
    return Score(value * (kUnit - gone) / kUnit);
  }

  /// A score of the root as it is reported.
  Score without_contempt(Score score, const Position& root) const {
    return score == Score::draw() || score.is_decisive() ? score : score - faded({}, root).value();
  }

  /// Differs between searches whose contempt differs.
  Key contempt_key() const;

 private:
  static constexpr int kUnit = 1 << 16;
  static_assert(kMaxPly < LineRepetitions::kLongestLine);

  /// Of a fraction of kUnit.
  static int fourth_power(int fraction) {
    const int square = (fraction >> 1) * (fraction >> 1) >> 14;
    return (square >> 1) * (square >> 1) >> 14;
  }

  int move_limit_;
  int fade_;
  int share_per_ply_;              ///< Of the way to the limit.
  std::array<int, 2> contempt_{};  ///< By colour.
  std::vector<Position> spent_;
  bool spent_with_open_den_;
  LineRepetitions repetitions_;
};

}  // namespace leaper
