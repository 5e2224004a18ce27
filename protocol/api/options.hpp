#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/rule_choice.hpp"
#include "engine/search/request.hpp"
#include "protocol/api/resources.hpp"

namespace leaper {

class LogFile;

/// The values of the engine's options.
struct Options {
  SearchOptions search{};
  RuleChoice rules{};
  bool ponder = false;
  bool shows_wdl = false;
  std::string eval_file{};         ///< Empty for the built-in network.
  std::string tablebase_path{};    ///< Empty for the default folder.
  std::shared_ptr<LogFile> log{};  ///< The open `Debug Log File`, if any.

  // These two are not in the option table. A program sets them when a person reads its output.
  bool coloured_board = false;
  int terminal_columns = 0;  ///< 0 if the output is not a terminal.

  std::string policy_file{};  ///< Empty for the built-in policy.
};

/// `file` and `folder` are strings that name something on the engine's machine.
enum class OptionType : std::uint8_t { check, spin, combo, button, text, file, folder };

/// A row of the option table, which drives parsing, range checks and each dialect's list of
/// options.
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

/// The options that a player under these limits has.
std::vector<Option> option_table(const ResourceLimits& limits);

/// Sets an option named in any letter case, and returns its type. Throws, and changes nothing, if
/// that cannot be done.
OptionType set_option(Options& options, std::string_view name, std::string_view value,
                      const ResourceLimits& limits = {});

/// The options, with `Hash` and `Threads` lowered to what the limits allow.
Options within_limits(Options options, const ResourceLimits& limits);

/// The file that a user named for `what`, without its quotes and with "~/" expanded. This is the
/// one place where a user's text becomes a path. Throws std::invalid_argument if the user is
/// remote.
std::filesystem::path user_path(std::string_view text, std::string_view what, bool remote);

}  // namespace leaper
