#include "protocol/api/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "engine/eval/network/network.hpp"
#include "engine/eval/policy/policy.hpp"
#include "engine/support/text.hpp"
#include "engine/system/process.hpp"
#include "protocol/api/log_file.hpp"
#include "protocol/api/suggestions.hpp"
#include "tablebase/probe/prober.hpp"

namespace leaper {
namespace {

constexpr int kLongestMoveOverhead = 10'000;

template <typename Number>
Option search_spin(std::string_view name, Number SearchOptions::* field, std::int64_t min,
                   std::int64_t max) {
  return {.name = name,
          .type = OptionType::spin,
          .min = min,
          .max = max,
          .get = [field](const Options& o) { return std::to_string(o.search.*field); },
          .set =
              [field](Options& o, const std::string& value) {
                o.search.*field = static_cast<Number>(std::stoll(value));
              }};
}

/// `flag` picks a bool out of the options, whether they are const or not.
Option check_option(std::string_view name, auto flag) {
  return {.name = name,
          .type = OptionType::check,
          .get = [flag](const Options& o) { return *flag(o) ? "true" : "false"; },
          .set = [flag](Options& o, const std::string& value) { *flag(o) = value == "true"; }};
}

void add_search_options(std::vector<Option>& table, const ResourceLimits& limits) {
  table.push_back(search_spin("Hash", &SearchOptions::hash_megabytes, 1,
                              static_cast<std::int64_t>(limits.largest_hash())));
  table.push_back(search_spin("Threads", &SearchOptions::threads, 1, limits.most_threads()));
  table.push_back(search_spin("MultiPV", &SearchOptions::multi_pv, 1, 256));
  table.push_back(check_option("Ponder", [](auto& o) { return &o.ponder; }));
  table.push_back(
      {.name = "Move Overhead",
       .type = OptionType::spin,
       .max = kLongestMoveOverhead,
       .get = [](const Options& o) { return std::to_string(o.search.move_overhead.count()); },
       .set =
           [](Options& o, const std::string& value) {
             o.search.move_overhead = Milliseconds(std::stoi(value));
           }});
  table.push_back({.name = "Clear Hash", .type = OptionType::button});
  table.push_back(search_spin("Skill Level", &SearchOptions::skill_level, 0, kFullSkill));
  table.push_back(
      check_option("UCI_LimitStrength", [](auto& o) { return &o.search.limits_strength; }));
  table.push_back(search_spin("UCI_Elo", &SearchOptions::elo, kEloOfLevelZero, kHighestLimitedElo));
  table.push_back(
      search_spin("Contempt", &SearchOptions::contempt, -kLargestContempt, kLargestContempt));
  table.push_back(
      check_option("VariedOpenings", [](auto& o) { return &o.search.varies_openings; }));
  table.push_back(
      {.name = "Tuning",
       .type = OptionType::text,
       .get = [](const Options& o) { return to_string(o.search.tuning); },
       .set = [](Options& o, const std::string& value) { o.search.tuning = parse_tuning(value); }});
}

void set_eval_file(Options& options, const std::string& file) {
  options.search.evaluation.network =
      file.empty() ? nullptr : std::make_shared<network::Network>(network::load(file));
  options.eval_file = file;
}

void set_policy_file(Options& options, const std::string& file) {
  options.search.evaluation.policy =
      file.empty() ? nullptr : std::make_shared<policy::Policy>(policy::load(file));
  options.policy_file = file;
}

void add_evaluation_options(std::vector<Option>& table) {
  table.push_back(check_option("UCI_ShowWDL", [](auto& o) { return &o.shows_wdl; }));
  table.push_back(
      check_option("UseNetwork", [](auto& o) { return &o.search.evaluation.uses_network; }));
  table.push_back({.name = "EvalFile",
                   .type = OptionType::file,
                   .get = [](const Options& o) { return o.eval_file; },
                   .set = set_eval_file});
  table.push_back({.name = "PolicyFile",
                   .type = OptionType::file,
                   .get = [](const Options& o) { return o.policy_file; },
                   .set = set_policy_file});
}

void add_rule_options(std::vector<Option>& table) {
  const auto setter = [](std::string_view name) {
    return [name](Options& o, const std::string& value) { o.rules.set(name, value); };
  };
  table.push_back({.name = "UCI_Variant",
                   .type = OptionType::combo,
                   .choices = {"jungle"},
                   .get = [](const Options&) { return "jungle"; }});
  table.push_back(
      {.name = "Rules",
       .type = OptionType::combo,
       .choices = {kPresetNames.begin(), kPresetNames.end()},
       .get = [](const Options& o) { return std::string(kPresetNames[index_of(o.rules.preset)]); },
       .set = setter("Rules")});
  for (const SwitchInfo& info : kSwitches) {
    const auto get = [id = info.id](const Options& o) {
      const std::optional<bool> value = o.rules.overrides[index_of(id)];
      return value ? fmt::to_string(*value) : "preset";
    };
    table.push_back({.name = info.name,
                     .type = OptionType::combo,
                     .choices = {"preset", "true", "false"},
                     .get = get,
                     .set = setter(info.name)});
  }
  table.push_back({.name = "MoveLimit",
                   .type = OptionType::spin,
                   .max = kMaxMoveLimit,
                   .get = [](const Options& o) { return std::to_string(o.rules.move_limit); },
                   .set = setter("MoveLimit")});
  const auto repetition = [](const Options& o) {
    return std::string(kRepetitionNames[index_of(o.rules.repetition)]);
  };
  table.push_back({.name = "Repetition",
                   .type = OptionType::combo,
                   .choices = {kRepetitionNames.begin(), kRepetitionNames.end()},
                   .get = repetition,
                   .set = setter("Repetition")});
}

void add_storage_options(std::vector<Option>& table) {
  table.push_back({.name = "TablebasePath",
                   .type = OptionType::folder,
                   .get =
                       [](const Options& o) {
                         return o.tablebase_path.empty() ? tb::default_directory().string()
                                                         : o.tablebase_path;
                       },
                   .set = [](Options& o, const std::string& value) { o.tablebase_path = value; }});
  table.push_back(search_spin("TablebasePieces", &SearchOptions::tablebase_pieces, 0, kPieceCount));
  table.push_back({.name = "Debug Log File",
                   .type = OptionType::file,
                   .get = [](const Options& o) { return o.log ? o.log->path().string() : ""; },
                   .set =
                       [](Options& o, const std::string& value) {
                         if (o.log && o.log->path() == value) return;
                         o.log = value.empty() ? nullptr : std::make_shared<LogFile>(value);
                       }});
}

std::vector<Option> every_option(const ResourceLimits& limits) {
  std::vector<Option> table;
  add_search_options(table, limits);
  add_evaluation_options(table);
  add_rule_options(table);
  add_storage_options(table);
  return table;
}

[[noreturn]] void refuse_unknown_option(std::string_view name, const ResourceLimits& limits) {
  std::vector<std::string_view> names;
  for (const Option& option : option_table(limits)) names.push_back(option.name);
  throw std::invalid_argument("unknown option " + quote(name) + did_you_mean(name, names));
}

std::string checked_choice(const Option& option, std::span<const std::string_view> choices,
                           std::string_view value) {
  for (const std::string_view choice : choices) {
    if (equals_ignoring_case(choice, value)) return std::string(choice);
  }
  throw std::invalid_argument(
      fmt::format("{} must be {}, not {}", option.name, one_of(choices), quote(value)));
}

std::string checked_value(const Option& option, std::string_view value,
                          const ResourceLimits& limits) {
  constexpr std::array<std::string_view, 2> kTruthValues = {"true", "false"};
  switch (option.type) {
    case OptionType::check:
      if (value == "0" || value == "1") return fmt::to_string(value == "1");  // As CECP has them.
      return checked_choice(option, kTruthValues, value);
    case OptionType::spin:
      return std::to_string(parse_integer(value, option.name, option.min, option.max));
    case OptionType::combo:
      return checked_choice(option, option.choices, value);
    case OptionType::text:
      return std::string(value == "<empty>" ? "" : value);
    case OptionType::file:
    case OptionType::folder:
      return user_path(value == "<empty>" ? "" : value, option.name, limits.remote).string();
    case OptionType::button:
      break;
  }
  return "";
}

}  // namespace

std::vector<Option> option_table(const ResourceLimits& limits) {
  std::vector<Option> table = every_option(limits);
  if (limits.remote) std::erase_if(table, std::mem_fn(&Option::names_file));
  return table;
}

OptionType set_option(Options& options, std::string_view name, std::string_view value,
                      const ResourceLimits& limits) {
  const std::string spaced_once = fmt::format("{}", fmt::join(split_words(name), " "));
  for (const Option& option : every_option(limits)) {
    if (!equals_ignoring_case(option.name, spaced_once)) continue;
    const std::string checked = checked_value(option, trim(value), limits);
    if (option.set) option.set(options, checked);
    return option.type;
  }
  refuse_unknown_option(spaced_once, limits);
}

Options within_limits(Options options, const ResourceLimits& limits) {
  options.search.hash_megabytes = std::min(options.search.hash_megabytes, limits.largest_hash());
  options.search.threads = std::min(options.search.threads, limits.most_threads());
  return options;
}

std::filesystem::path user_path(std::string_view text, std::string_view what, bool remote) {
  if (remote) {
    throw std::invalid_argument(std::string(what) +
                                " names a file on the server, which a remote session may not do");
  }
  if (text.find('\0') != std::string_view::npos) {
    throw std::invalid_argument(quote(text) + " cannot be the name of a file");
  }
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
    text = text.substr(1, text.size() - 2);
  }
  const std::string home(environment_variable("HOME"));
  if (text.starts_with("~/") && !home.empty()) return home + std::string(text.substr(1));
  return text;
}

}  // namespace leaper
