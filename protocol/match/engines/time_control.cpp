#include "protocol/match/engines/time_control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "engine/support/text.hpp"

namespace leaper::match {
namespace {

constexpr double kMostSeconds = 1e6;

/// Increments cannot raise a clock past this, so that no sum of times overflows.
constexpr std::chrono::hours kFullestClock{24 * 365};

Duration from_seconds(double seconds) {
  return std::chrono::round<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
}

/// Removes and returns what comes before the separator, if there is one.
std::optional<std::string_view> take_before(std::string_view& text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view head = text.substr(0, at);
  text.remove_prefix(at + 1);
  return head;
}

Duration parse_base_time(std::string_view text) {
  const auto minutes = take_before(text, ':');
  const double whole = minutes ? parse_decimal(*minutes, "tc's minutes", 0, kMostSeconds / 100) : 0;
  return from_seconds(60 * whole + parse_decimal(text, "tc's seconds", 0, kMostSeconds));
}

}  // namespace

Duration parse_seconds(std::string_view text, std::string_view what) {
  return from_seconds(
      parse_decimal(text, fmt::format("{}, in seconds,", what), 0.001, kMostSeconds));
}

TimeControl parse_time_control(std::string_view text) {
  TimeControl control;
  if (const auto moves = take_before(text, '/')) {
    control.moves = static_cast<int>(parse_integer(*moves, "tc's moves", 1, 10'000));
  }
  if (const auto base = take_before(text, '+')) {
    control.base = parse_base_time(*base);
    control.increment = from_seconds(parse_decimal(text, "tc's increment", 0, kMostSeconds));
  } else {
    control.base = parse_base_time(text);
  }
  // With an increment alone, the first move needs time too.
  if (control.base == Duration::zero()) control.base = control.increment;
  if (control.base == Duration::zero()) throw std::invalid_argument("tc gives no time at all");
  return control;
}

std::string to_string(const TimeControl& control) {
  std::string text = fmt::format("{}", in_seconds(control.base));
  if (control.moves > 0) text = fmt::format("{}/{}", control.moves, text);
  if (control.increment > Duration::zero())
    text += fmt::format("+{}", in_seconds(control.increment));
  return text;
}

std::string to_string(const ThinkingLimits& limits) {
  std::vector<std::string> words;
  if (limits.control) words.push_back("tc=" + to_string(*limits.control));
  if (limits.move_time) words.push_back(fmt::format("st={}", in_seconds(*limits.move_time)));
  if (limits.nodes) words.push_back(fmt::format("nodes={}", *limits.nodes));
  if (limits.depth) words.push_back(fmt::format("depth={}", *limits.depth));
  return fmt::format("{}", fmt::join(words, " "));
}

void PlayerClock::charge_move(Duration used) {
  remaining_ = std::max(remaining_ - used, Duration::zero()) + control_.increment;
  if (control_.moves > 0 && --moves_to_go_ == 0) {
    remaining_ += control_.base;
    moves_to_go_ = control_.moves;
  }
  remaining_ = std::min<Duration>(remaining_, kFullestClock);
}

}  // namespace leaper::match
