#include "engine/record/opening_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "engine/record/move_text.hpp"
#include "engine/record/pgn_reader.hpp"
#include "engine/record/text_file.hpp"
#include "engine/support/text.hpp"

namespace leaper {
namespace {

using Words = std::span<const std::string_view>;

struct NumberedLine {
  int number;
  std::string_view text;
};

std::vector<NumberedLine> lines_with_content(std::string_view text) {
  std::vector<NumberedLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    const std::string_view line = trim(text.substr(0, end + 1));
    if (!line.empty() && !is_comment_line(line)) lines.push_back({number, line});
    text.remove_prefix(end + 1);
  }
  return lines;
}

/// Whether some line starts with a board, and the text does not start as PGN.
bool holds_positions(const std::vector<NumberedLine>& lines) {
  if (lines.empty() || lines[0].text.starts_with('[') || lines[0].text.starts_with('{')) {
    return false;
  }
  return std::ranges::any_of(lines, [](const NumberedLine& line) {
    return std::ranges::count(line.text.substr(0, line.text.find_first_of(" \t")), '/') > 2;
  });
}

bool is_epd_opcode(std::string_view word) {
  constexpr std::array<std::string_view, 14> kOpcodes = {
      "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm"};
  const std::string lower = to_lower(word);
  const bool numbered_comment = lower.size() == 2 && lower[0] == 'c' && lower[1] <= '9';
  return numbered_comment || std::ranges::find(kOpcodes, lower) != kOpcodes.end();
}

/// Of EPD's operations, only the two counters bear on a game.
void read_epd_counters(Setup& setup, std::string operations) {
  bool in_string = false;
  for (char& c : operations) {
    if (c == '"') in_string = !in_string;
    if (in_string || c == ';') c = ' ';
  }
  const std::vector<std::string_view> words = split_words(operations);
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const auto value = [&] {
      return static_cast<int>(parse_integer(words[i + 1], words[i], 0, 1'000'000'000));
    };
    if (equals_ignoring_case(words[i], "hmvc")) setup.position.set_quiet_plies(value());
    if (equals_ignoring_case(words[i], "fmvn")) setup.move_number = std::max(1, value());
  }
}

/// A FEN, followed by EPD operations, by "moves ...", by a comment or by nothing.
Opening read_position_line(std::string_view line, const Rules& rules) {
  const std::vector<std::string_view> all = split_words(line.substr(0, line.find(';')));
  const Words words(all.begin(), std::ranges::find_if(all, is_comment_line));
  const bool is_epd = line.ends_with(';');

  std::size_t fields = std::min<std::size_t>(2, words.size());
  const auto ends_fen = [&](std::string_view word) {
    const bool is_word = to_lower(word[0]) >= 'a' && to_lower(word[0]) <= 'z';
    return equals_ignoring_case(word, "moves") || is_epd_opcode(word) || (is_epd && is_word);
  };
  while (fields < words.size() && !ends_fen(words[fields])) ++fields;

  Opening opening{parse_fen(fmt::format("{}", fmt::join(words.first(fields), " ")))};
  if (fields < words.size() && equals_ignoring_case(words[fields], "moves")) {
    Position position = opening.start.position;
    for (const std::string_view word : words.subspan(fields + 1)) {
      opening.moves.push_back(parse_recorded_move(rules, position, word));
      position.play(opening.moves.back());
    }
  } else if (fields < words.size()) {
    read_epd_counters(opening.start, std::string(line));
  }
  return opening;
}

Opening cut_and_checked(Opening opening, const Rules& rules, int max_plies) {
  opening.moves.resize(std::min<std::size_t>(opening.moves.size(), max_plies));
  if (const auto outcome = opening.game(rules).outcome()) {
    throw std::invalid_argument(
        fmt::format("this game is already over ({}){}", to_string(*outcome),
                    opening.moves.empty() ? "" : "; plies=N keeps only a game's first moves"));
  }
  return opening;
}

}  // namespace

std::vector<Opening> read_openings(std::string_view bytes, const Rules& rules, int max_plies) {
  std::vector<Opening> openings;
  const auto add = [&](int line, const auto& read) {
    try {
      openings.push_back(cut_and_checked(read(), rules, max_plies));
    } catch (const std::invalid_argument& error) {
      throw LineError(line, error.what());
    }
  };

  const std::string text = decode_text(bytes);
  if (const auto lines = lines_with_content(text); holds_positions(lines)) {
    for (const NumberedLine& line : lines) {
      add(line.number, [&] { return read_position_line(line.text, rules); });
    }
  } else {
    PgnReader reader(text, rules);
    while (const auto record = reader.next()) {
      add(reader.game_line(), [&] { return Opening::of(*record); });
    }
  }
  return openings;
}

}  // namespace leaper
