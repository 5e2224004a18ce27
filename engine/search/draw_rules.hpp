#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/eval/score.hpp"

namespace leaper {

/// Repetition and the move limit, as one search thread sees them.
///
/// A forced win never needs to repeat a position of its own. So the only repetitions that can spoil
/// one are of the *spent* positions, which the game has already had twice.
class DrawRules {
 public:
  /// `fade` is as in Tuning.
  DrawRules(const Game& game, int fade);

  std::span<const Position> spent_positions() const { return spent_; }

  /// Notes a position on the line being searched, until the matching leave().
  void enter(Key key) {
    line_[length_++] = key;
    ++sightings_[key % kFilterSize];
  }
  void leave() { --sightings_[line_[--length_] % kFilterSize]; }

  /// The first repetition within the line counts: whoever could improve on it would have already.
  bool is_draw(const Position& position) const {
    return position.quiet_plies() >= move_limit_ ||
           (sightings_[position.key() % kFilterSize] != 0 && repeats(position.key()));
  }

  /// Whether a game that ends in `plies` does so within the move limit, even with no capture.
  bool fits_move_limit(const Position& position, int plies) const {
    return position.quiet_plies() + plies <= move_limit_;
  }

  /// Whether a quiet move might draw although it leaves the den open.
  bool may_excuse_check(const Position& position) const {
    return spent_with_open_den_ || !fits_move_limit(position, 2);
  }

  /// An estimate, less as the move limit nears, so that progress pays.
  Score faded(Score estimate, const Position& position) const {
    return Score(estimate.value() * (kUnit - position.quiet_plies() * fade_per_ply_) / kUnit);
  }

 private:
  static constexpr std::size_t kFilterSize = 2048;
  static constexpr int kUnit = 1 << 16;

  bool repeats(Key key) const;

  int move_limit_;
  int fade_per_ply_;
  std::vector<Position> spent_;  ///< In order of their keys.
  bool spent_with_open_den_ = false;
  std::array<Key, kMaxPly + 1> line_{};
  int length_ = 0;
  /// Zero for most keys, which then need no search through the line or the spent positions.
  std::array<std::uint8_t, kFilterSize> sightings_{};
};

}  // namespace leaper
