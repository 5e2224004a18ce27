#include "protocol/match/engines/engine_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>

#include "engine/record/text_file.hpp"
#include "engine/support/text.hpp"

namespace leaper::match {
namespace {

constexpr std::size_t kLongestName = 100;
constexpr std::size_t kMostOptions = 10'000;

using Words = std::vector<std::string_view>;

/// The number after `key`, held between -limit and limit.
std::optional<int> number_after(const Words& words, std::string_view key, int limit) {
  const auto found = std::ranges::find(words, key);
  if (found == words.end() || found + 1 == words.end()) return std::nullopt;
  const std::string_view text = found[1].substr(found[1].starts_with('+') ? 1 : 0);
  std::int64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) {
    return std::nullopt;
  }
  return static_cast<int>(std::clamp<std::int64_t>(value, -limit, limit));
}

std::optional<Score> score_in(const Words& words) {
  if (const auto moves = number_after(words, "mate", Score::kLongestMate / 2)) {
    return *moves > 0 ? Score::win_in(2 * *moves - 1) : Score::loss_in(-2 * *moves);
  }
  if (const auto centipawns = number_after(words, "cp", Score::kMate - Score::kLongestMate - 1)) {
    return Score(*centipawns);
  }
  return std::nullopt;
}

bool has_word(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

const ListedOption* find_listed(const std::vector<ListedOption>& options, std::string_view name) {
  const auto found = std::ranges::find_if(
      options, [&](const ListedOption& listed) { return equals_ignoring_case(listed.name, name); });
  return found == options.end() ? nullptr : &*found;
}

}  // namespace

void EngineIdentity::read(std::string_view line) {
  const Words words = split_words(line);
  if (words.size() < 3 || words[1] != "name") return;
  if (words[0] == "id") {
    const std::string full = fmt::format("{}", fmt::join(words.begin() + 2, words.end(), " "));
    name = single_line(full.substr(0, kLongestName));
  } else if (words[0] == "option" && options.size() < kMostOptions) {
    const auto type = std::find(words.begin() + 2, words.end(), "type");
    options.push_back({fmt::format("{}", fmt::join(words.begin() + 2, type, " ")),
                       std::string(words.end() - type > 1 ? type[1] : "")});
    if (equals_ignoring_case(options.back().name, "UCI_Variant")) {
      offers_jungle = has_word(split_words(to_lower(line)), "jungle");
    }
  }
}

bool EngineIdentity::has_option(std::string_view option) const {
  return find_listed(options, option) != nullptr;
}

std::string EngineIdentity::command_to_set(std::string_view option, std::string_view value) const {
  const ListedOption* const listed = find_listed(options, option);
  if (listed == nullptr) return "";
  if (value.empty() && listed->type == "string") value = "<empty>";
  if (value.empty() || listed->type == "button") return fmt::format("setoption name {}\n", option);
  return fmt::format("setoption name {} value {}\n", option, value);
}

void SearchAnswer::read(std::string_view line) {
  Words words = split_words(line);
  if (words.empty()) return;
  if (words[0] == "bestmove") {
    move = words.size() > 1 ? words[1] : "";
  } else if (words[0] == "info") {
    words.erase(std::ranges::find(words, "string"), words.end());
    const std::optional<Score> reported = score_in(words);
    if (!reported || number_after(words, "multipv", 1'000).value_or(1) > 1) return;
    if (score && (has_word(words, "lowerbound") || has_word(words, "upperbound"))) return;
    score = reported;
    depth = std::max(0, number_after(words, "depth", 1'000'000).value_or(depth));
  }
}

std::string to_string(Score score) {
  if (const auto moves = score.mate_moves()) {
    return fmt::format("{}M{}", score.is_win() ? '+' : '-', std::abs(*moves));
  }
  return score == Score::draw() ? "0.00" : fmt::format("{:+.2f}", score.value() / 100.0);
}

}  // namespace leaper::match
