#include "engine/record/game_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "engine/support/text.hpp"

namespace leaper {
namespace {

constexpr std::array<std::string_view, 4> kResultTexts = {"1-0", "0-1", "1/2-1/2", "*"};

}  // namespace

std::string_view to_string(GameResult result) { return kResultTexts[index_of(result)]; }

std::optional<GameResult> result_from_text(std::string_view text) {
  if (text == "½-½" || text == "1/2" || text == "0.5-0.5") return GameResult::draw;
  for (std::size_t i = 0; i < kResultTexts.size(); ++i) {
    if (text == kResultTexts[i]) return static_cast<GameResult>(i);
  }
  return std::nullopt;
}

GameResult result_for(std::optional<Color> winner) {
  if (!winner) return GameResult::draw;
  return winner == Color::white ? GameResult::white_wins : GameResult::black_wins;
}

void append_comment(std::string& comment, std::string_view more) {
  if (!comment.empty() && !more.empty()) comment += ' ';
  comment += more;
}

GameRecord GameRecord::of(const Game& game) {
  GameRecord record{.rules = game.rules(), .start = game.start()};
  for (const Move move : game.moves()) record.main_line.moves.push_back({.move = move});
  if (const auto outcome = game.outcome()) record.result = result_for(outcome->winner);
  return record;
}

std::optional<std::string_view> GameRecord::tag(std::string_view name) const {
  for (const Tag& known : tags) {
    if (equals_ignoring_case(known.name, name)) return known.value;
  }
  return std::nullopt;
}

void GameRecord::set_tag(std::string_view name, std::string_view value) {
  for (Tag& known : tags) {
    if (equals_ignoring_case(known.name, name)) {
      known.value = value;
      return;
    }
  }
  tags.push_back({std::string(name), std::string(value)});
}

Game GameRecord::game() const {
  Game played(rules, start);
  for (const RecordedMove& recorded : main_line.moves) played.play(recorded.move);
  return played;
}

bool is_tag_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_';
  });
}

std::string pgn_date_today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return fmt::format("{}.{:02}.{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

}  // namespace leaper
