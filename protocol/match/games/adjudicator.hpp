#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "engine/board/game.hpp"
#include "engine/eval/score.hpp"
#include "engine/search/endgame_oracle.hpp"
#include "protocol/match/games/termination.hpp"

namespace leaper::match {

/// A side loses when its score has been at most -`score` for `move_count` of its moves in a row.
struct ResignRule {
  int move_count = 3;
  int score = 1000;
  bool two_sided = false;  ///< The winner's scores must agree.
};

/// From move `move_number`, a draw once both have scored within `score` for `move_count` moves
/// each.
struct DrawRule {
  int move_number = 40;
  int move_count = 8;
  int score = 10;
};

struct Adjudication {
  std::optional<ResignRule> resign{};
  std::optional<DrawRule> draw{};
  std::optional<int> max_moves{};  ///< A draw after this many moves each, the opening's included.
  std::shared_ptr<const EndgameOracle> tables{};
};

/// Empty if nothing is adjudicated.
std::string to_string(const Adjudication& adjudication);

/// Watches one game, and ends it early where the settings allow.
class Adjudicator {
 public:
  explicit Adjudicator(const Adjudication& settings) : settings_(settings) {}

  /// After each engine's move. No score breaks every streak.
  void note_score(Color mover, std::optional<Score> score);

  /// For a game that the board has not ended.
  std::optional<Verdict> judge(const Game& game) const;

 private:
  std::optional<Verdict> judge_by_tables(const Game& game) const;
  std::optional<Verdict> judge_by_scores(const Game& game) const;

  const Adjudication& settings_;
  std::array<int, 2> losing_moves_{};
  std::array<int, 2> winning_moves_{};
  int level_plies_ = 0;
};

}  // namespace leaper::match
