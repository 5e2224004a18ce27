#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/rule_choice.hpp"
#include "engine/search/request.hpp"
#include "protocol/session/limits.hpp"

namespace leaper {

class Transcript;

/// The values of the engine's options.
struct Options {
  SearchOptions search{};
  RuleChoice rules{};
  bool ponder = false;
  bool shows_wdl = false;
  std::string eval_file{};                   ///< Empty for the built-in network.
  std::string tablebase_path{};              ///< Empty for the default folder.
  std::shared_ptr<Transcript> transcript{};  ///< The open `Debug Log File`, if any.
  bool coloured_board = false;               ///< Not in the table: it is for a terminal to set.
};

/// The types of UCI, and two kinds of string that name something on the engine's machine.
enum class OptionType : std::uint8_t { check, spin, combo, button, text, file, folder };

/// A row of the option table, which gives parsing, ranges and every dialect's list.
struct Option {
  std::string_view name;
  OptionType type;
  std::int64_t min = 0;
  std::int64_t max = 0;
  std::vector<std::string_view> choices{};
  std::function<std::string(const Options&)> get{};

  /// The value has been checked against the type, and is spelled as `choices` spells it.
  std::function<void(Options&, const std::string& value)> set{};

  bool names_file() const { return type == OptionType::file || type == OptionType::folder; }
};

/// The options that a session under these limits has.
std::vector<Option> option_table(const Limits& limits);

/// Sets an option named in any letter case, and returns its type. Throws, and changes nothing, if
/// that cannot be done.
OptionType set_option(Options& options, std::string_view name, std::string_view value,
                      const Limits& limits = {});

/// The largest `Hash` that the limits and the machine's memory allow.
std::size_t largest_hash(const Limits& limits);
int most_threads(const Limits& limits);

}  // namespace leaper
