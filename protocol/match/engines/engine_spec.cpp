#include "protocol/match/engines/engine_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

#include "engine/board/rule_choice.hpp"
#include "engine/record/text_file.hpp"
#include "engine/support/text.hpp"

namespace leaper::match {
namespace {

constexpr std::string_view kOptionPrefix = "option.";

/// An engine aims at `movetime`, where with a clock it aims well short of the limit.
constexpr std::chrono::milliseconds kMoveTimeMargin{100};

using Text = const std::string&;

Protocol parse_protocol(std::string_view value) {
  if (equals_ignoring_case(value, "uci")) return Protocol::uci;
  if (equals_ignoring_case(value, "ugi")) return Protocol::ugi;
  throw std::invalid_argument("proto must be uci or ugi, not " + quote(value));
}

void set_command(EngineSpec& spec, Text value) {
  spec.address.reset();
  spec.command = value;
}

void set_address(EngineSpec& spec, Text value) {
  spec.command.clear();
  spec.address = net::parse_address(value);
}

void set_time_control(EngineSpec& spec, Text value) {
  spec.limits.move_time.reset();
  spec.limits.control.reset();
  if (value != "inf") spec.limits.control = parse_time_control(value);
}

void set_move_time(EngineSpec& spec, Text value) {
  spec.limits.control.reset();
  spec.limits.move_time = parse_seconds(value, "st");
}

void add_arguments(EngineSpec& spec, Text value) {
  for (const std::string_view word : split_words(value)) spec.arguments.emplace_back(word);
}

struct SpecKey {
  std::string_view name;
  void (*set)(EngineSpec&, Text);
};

constexpr auto kSpecKeys = std::to_array<SpecKey>({
    {"cmd", set_command},
    {"tcp", set_address},
    {"name", [](EngineSpec& s, Text v) { s.name = single_line(v); }},
    {"arg", [](EngineSpec& s, Text v) { s.arguments.push_back(v); }},
    {"args", add_arguments},
    {"dir", [](EngineSpec& s, Text v) { s.directory = v; }},
    {"token-file", [](EngineSpec& s, Text v) { s.token_file = v; }},
    {"proto", [](EngineSpec& s, Text v) { s.protocol = parse_protocol(v); }},
    {"handshake", [](EngineSpec& s, Text v) { s.handshake = single_line(v); }},
    {"tc", set_time_control},
    {"st", set_move_time},
    {"nodes",
     [](EngineSpec& s, Text v) {
       s.limits.nodes = parse_integer(v, "nodes", 1, std::numeric_limits<std::int64_t>::max());
     }},
    {"depth", [](EngineSpec& s, Text v) { s.limits.depth = parse_integer(v, "depth", 1, 1'000); }},
    {"timemargin",
     [](EngineSpec& s, Text v) {
       s.time_margin = std::chrono::milliseconds(
           parse_integer(v, "timemargin, in milliseconds,", 0, 3'600'000));
     }},
    {"timeout", [](EngineSpec& s, Text v) { s.timeout = parse_seconds(v, "timeout"); }},
    {"startup", [](EngineSpec& s, Text v) { s.startup = parse_seconds(v, "startup"); }},
});

void set_engine_option(EngineSpec& spec, const Setting& option) {
  if (option.name.empty() ||
      (option.name + option.value).find_first_of("\r\n") != std::string::npos) {
    throw std::invalid_argument("an option needs a name, and must fit on one line");
  }
  if (RuleChoice().set(option.name, option.value)) {
    throw std::invalid_argument(fmt::format(
        "the referee and all engines share the rules: use --option {0}={1}, not option.{0}",
        option.name, option.value));
  }
  std::erase_if(spec.options,
                [&](const Setting& old) { return equals_ignoring_case(old.name, option.name); });
  spec.options.push_back(option);
}

}  // namespace

Setting parse_setting(std::string_view word) {
  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos) {
    throw std::invalid_argument(quote(word) + " is not of the form KEY=VALUE");
  }
  return {std::string(word.substr(0, equals)), std::string(word.substr(equals + 1))};
}

void EngineSpec::apply(std::span<const std::string> words) {
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(words, [&](Text word) { return word.starts_with(start); });
  };
  if (has("cmd=") && has("tcp=")) throw std::invalid_argument("give cmd= or tcp=, not both");
  if (has("tc=") && has("st=")) throw std::invalid_argument("give tc= or st=, not both");

  for (Text word : words) {
    const auto [key, value] = parse_setting(word);
    if (key.starts_with(kOptionPrefix)) {
      set_engine_option(*this, {key.substr(kOptionPrefix.size()), value});
      continue;
    }
    const auto* const known = std::ranges::find(kSpecKeys, key, &SpecKey::name);
    if (known == kSpecKeys.end()) {
      std::string keys;
      for (const SpecKey& row : kSpecKeys) keys += fmt::format("{}, ", row.name);
      throw std::invalid_argument(
          fmt::format("unknown engine key {}; the keys are {}option.NAME", quote(key), keys));
    }
    known->set(*this, value);
  }
}

void EngineSpec::check_complete() const {
  if (trim(command).empty() && !address) {
    throw std::invalid_argument("each engine needs either cmd=PROGRAM or tcp=HOST:PORT");
  }
  if (to_string(limits).empty()) {
    throw std::invalid_argument(
        fmt::format("{} needs a limit: tc=, st=, nodes= or depth=, such as --each tc=10+0.1",
                    name.empty() ? origin() : name));
  }
}

Duration EngineSpec::margin() const {
  return time_margin.value_or(limits.move_time ? kMoveTimeMargin : Duration::zero());
}

std::string EngineSpec::origin() const {
  return address ? to_string(*address) : single_line(command);
}

}  // namespace leaper::match
