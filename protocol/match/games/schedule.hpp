#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace leaper::match {

enum class Format : std::uint8_t { round_robin, gauntlet };

/// Two engines that meet, by their places on the command line.
struct Pairing {
  int first;
  int second;
};

/// One game of the schedule. Games 1 and 2, 3 and 4 and so on are pairs: one opening, both colours.
struct Fixture {
  std::int64_t number;  ///< From 1.
  int pairing;
  std::int64_t opening;  ///< Every pairing plays opening 0 first, then opening 1.
  bool is_return_game;   ///< The second of its pair, in which the first engine has Black.
  int white;
  int black;

  /// The number of the pair's other game.
  std::int64_t partner() const { return is_return_game ? number - 1 : number + 1; }

  /// How many games of this pairing come before it.
  std::int64_t index_in_pairing() const { return 2 * opening + (is_return_game ? 1 : 0); }
};

/// Who plays what. It has no end, so a game's number means the same in a match that is extended.
class Schedule {
 public:
  Schedule(int engines, Format format) {
    for (int first = 0; first < (format == Format::gauntlet ? 1 : engines); ++first) {
      for (int second = first + 1; second < engines; ++second) pairings_.push_back({first, second});
    }
  }

  const std::vector<Pairing>& pairings() const { return pairings_; }

  Fixture fixture(std::int64_t number) const {
    const std::int64_t pair = (number - 1) / 2;
    const int pairing = static_cast<int>(pair % std::ssize(pairings_));
    const bool is_return_game = number % 2 == 0;
    auto [white, black] = pairings_[pairing];
    if (is_return_game) std::swap(white, black);
    return {number, pairing, pair / std::ssize(pairings_), is_return_game, white, black};
  }

 private:
  std::vector<Pairing> pairings_;
};

}  // namespace leaper::match
