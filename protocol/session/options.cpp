#include "protocol/session/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "engine/eval/network/network.hpp"
#include "engine/support/memory.hpp"
#include "engine/support/text.hpp"
#include "protocol/session/file_names.hpp"
#include "protocol/session/transcript.hpp"
#include "protocol/session/words.hpp"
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

void add_search_options(std::vector<Option>& table, const Limits& limits) {
  table.push_back(search_spin("Hash", &SearchOptions::hash_megabytes, 1,
                              static_cast<std::int64_t>(largest_hash(limits))));
  table.push_back(search_spin("Threads", &SearchOptions::threads, 1, most_threads(limits)));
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

void add_evaluation_options(std::vector<Option>& table) {
  table.push_back(check_option("UCI_ShowWDL", [](auto& o) { return &o.shows_wdl; }));
  table.push_back(
      check_option("UseNetwork", [](auto& o) { return &o.search.evaluation.uses_network; }));
  table.push_back({.name = "EvalFile",
                   .type = OptionType::file,
                   .get = [](const Options& o) { return o.eval_file; },
                   .set = set_eval_file});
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
  table.push_back(
      {.name = "Debug Log File",
       .type = OptionType::file,
       .get = [](const Options& o) { return o.transcript ? o.transcript->file().string() : ""; },
       .set =
           [](Options& o, const std::string& value) {
             if (o.transcript && o.transcript->file() == value) return;
             o.transcript = value.empty() ? nullptr : std::make_shared<Transcript>(value);
           }});
}

std::vector<Option> every_option(const Limits& limits) {
  std::vector<Option> table;
  add_search_options(table, limits);
  add_evaluation_options(table);
  add_rule_options(table);
  add_storage_options(table);
  return table;
}

[[noreturn]] void refuse_unknown_option(std::string_view name, const Limits& limits) {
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

std::string checked_value(const Option& option, std::string_view value, const Limits& limits) {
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
      return client_path(value == "<empty>" ? "" : value, option.name, limits);
    case OptionType::button:
      break;
  }
  return "";
}

}  // namespace

std::vector<Option> option_table(const Limits& limits) {
  std::vector<Option> table = every_option(limits);
  if (limits.remote) std::erase_if(table, std::mem_fn(&Option::names_file));
  return table;
}

OptionType set_option(Options& options, std::string_view name, std::string_view value,
                      const Limits& limits) {
  const std::string spaced_once = fmt::format("{}", fmt::join(split_words(name), " "));
  for (const Option& option : every_option(limits)) {
    if (!equals_ignoring_case(option.name, spaced_once)) continue;
    const std::string checked = checked_value(option, trim(value), limits);
    if (option.set) option.set(options, checked);
    return option.type;
  }
  refuse_unknown_option(spaced_once, limits);
}

std::size_t largest_hash(const Limits& limits) {
  const std::size_t memory = memory_limit() >> 20;
  // Every page of the table gets used, and a process that takes all memory is killed.
  return std::min({limits.hash_megabytes, limits.total_hash_megabytes, memory / 4 * 3});
}

int most_threads(const Limits& limits) {
  return std::min({limits.threads, limits.total_threads, kMaxSearchThreads});
}

}  // namespace leaper
