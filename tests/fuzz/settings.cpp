// The small parsers, each of which is given the whole input. None opens what the input names.

#include "protocol/match/engines/engine_spec.hpp"
#include "protocol/session/file_names.hpp"
#include "protocol/transport/net/token.hpp"
#include "tablebase/file/folder.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {
namespace {

/// What `parse` accepts must be written in a form that it reads as the same.
template <typename Parse>
auto read_and_written(std::string_view text, const Parse& parse) {
  auto value = unless_refused<std::invalid_argument>([&] { return parse(text); });
  if (value) require(parse(to_string(*value)) == *value, "a setting is read as it was written");
  return value;
}

bool try_address(std::string_view text) {
  const auto address = read_and_written(text, net::parse_address);
  if (const auto ip = net::canonical_ip(address ? address->host : text)) {
    require(net::canonical_ip(*ip) == ip, "an IP address has one spelling");
  }
  return address.has_value();
}

bool try_tuning(std::string_view text) {
  const auto tuning = read_and_written(text, [](std::string_view t) { return parse_tuning(t); });
  if (!tuning) return false;
  SearchRequest request;
  request.options.tuning = *tuning;
  require_searchable(Game(), request);
  return true;
}

/// A word on each line.
bool try_engine_spec(std::string_view text) {
  const auto spec = unless_refused<std::invalid_argument>([&] {
    match::EngineSpec read;
    read.apply(split_at('\n', trim(text)));
    read.check_complete();
    return read;
  });
  if (!spec) return false;
  match::EngineSpec again;
  again.apply(split_at(' ', to_string(spec->limits)));
  require(to_string(again.limits) == to_string(spec->limits),
          "an engine's limits are read as they were written");
  return true;
}

void try_file_words(std::string_view text) {
  constexpr Command kDraw = {.name = "draw", .file_words = "picture bfile", .not_files = "png svg"};
  const auto separate = [&](const Limits& limits) {
    return unless_refused<std::invalid_argument>(
        [&] { return separate_files(kDraw, text, limits); });
  };
  const auto local = separate({});
  require(separate({.remote = true}).has_value() == (local && local->files.empty()),
          "a remote session is refused just what names a file");
}

void try_token_file(std::string_view bytes) {
  const std::filesystem::path path = scratch_folder() / "token";
  write_file(path, bytes);
  const auto token = unless_refused<std::runtime_error>([&] { return net::read_token_file(path); });
  if (!token) return;
  require_printable(*token);
  require(net::matches_token(trim(bytes), *token) && !net::matches_token(*token + *token, *token),
          "a token matches itself alone");
}

}  // namespace

bool fuzz_settings(std::string_view input) {
  try_file_words(input);
  try_token_file(input);
  const auto id = tb::id_in_name(input);
  require(!id || static_cast<std::uint64_t>(*id) >> 48 == 0, "a table's id has 48 bits");
  return std::ranges::max({try_address(input), try_tuning(input), try_engine_spec(input),
                           read_and_written(trim(input), match::parse_time_control).has_value(),
                           read_and_written(input, tb::parse_material).has_value()});
}

}  // namespace leaper::testing
