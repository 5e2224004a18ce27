#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "engine/search/move_queues.hpp"

namespace leaper {

/// Gives a node's moves one at a time, likeliest first, and generates none before it is needed.
class MovePicker {
 public:
  struct Hints {
    Move hash_move;
    Move previous;  ///< The move that led here.
    PolicyAdvice policy{};
  };

  MovePicker(const Rules& rules, const Position& position, const History& history, Hints hints)
      : rules_(rules), position_(position), history_(history), hints_(hints) {}

  /// Gives only the captures of intruders. Call it before next().
  void keep_to_evasions() {
    queue_.push_captures(rules_, position_, intruders(position_, ~position_.side_to_move()));
    stage_ = Stage::evasions;
  }

  /// No move when there are no more.
  Move next() {
    switch (stage_) {
      case Stage::hash_move:
        stage_ = Stage::find_captures;
        if (is_playable(hints_.hash_move)) return hints_.hash_move;
        [[fallthrough]];
      case Stage::find_captures:
        find_captures();
        [[fallthrough]];
      case Stage::captures:
        while (const Move move = queue_.pop()) {
          if (move != hints_.hash_move) return move;
        }
        quiets_.find(rules_, position_, history_, hints_.previous, hints_.policy);
        if (leeway_) quiets_.drop_unlikely(position_, *leeway_);
        stage_ = Stage::quiets;
        [[fallthrough]];
      case Stage::quiets:
        while (const Move move = quiets_.pop(position_)) {
          if (move != hints_.hash_move) return move;
        }
        return {};
      case Stage::evasions:
        break;
    }
    return queue_.pop();
  }

  /// Whether all the moves still to come are quiet.
  bool is_past_captures() const { return stage_ > Stage::captures; }

  /// The same, but it looks ahead, so that a search may stop before the quiet moves are ranked.
  bool has_only_quiets_left() {
    if (stage_ == Stage::find_captures) find_captures();
    return stage_ >= Stage::captures && queue_.is_empty();
  }

  /// From the first call on, leaves out the quiet moves beyond `leeway()`, if that gives one.
  template <typename GetLeeway>
  void prune_unlikely(GetLeeway leeway) {
    if (std::exchange(is_pruning_, true)) return;
    leeway_ = leeway();
    if (leeway_ && is_past_captures()) quiets_.drop_unlikely(position_, *leeway_);
  }

 private:
  enum class Stage : std::uint8_t { evasions, hash_move, find_captures, captures, quiets };

  void find_captures() {
    queue_.push_captures(rules_, position_, kWholeBoard);
    stage_ = Stage::captures;
  }

  bool is_playable(Move move) const { return move && is_legal(rules_, position_, move); }

  const Rules& rules_;
  const Position& position_;
  const History& history_;
  Hints hints_;
  Stage stage_ = Stage::hash_move;
  bool is_pruning_ = false;
  std::optional<Leeway> leeway_;
  MoveQueue queue_;
  QuietMoves quiets_;
};

}  // namespace leaper
