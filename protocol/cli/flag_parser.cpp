#include "protocol/cli/flag_parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "protocol/cli/shared_flags.hpp"

namespace leaper {
namespace {

void add_to_app(CLI::App& app, const Flag& flag) {
  if (flag.takes == Flag::Takes::nothing) {
    app.add_flag_callback(flag.name, [&flag] { flag.read({}); }, flag.help);
    return;
  }
  const auto read = [&flag](const CLI::results_t& words) {
    flag.read(words);
    return true;
  };
  CLI::Option* const option = app.add_option(flag.name, read, flag.help);
  option->required(flag.required)
      ->option_text(flag.value_name + (flag.shown_default.empty() ? "" : "=" + flag.shown_default));
  if (flag.takes == Flag::Takes::many_words) option->expected(1, -1)->allow_extra_args();
  // Each use of a flag is read by itself, which keeps one `--engine` apart from the next.
  if (flag.name.starts_with('-')) option->trigger_on_parse();
}

std::unique_ptr<CLI::App> app_for(const SubcommandEntry& entry, const Flags& flags) {
  auto app =
      std::make_unique<CLI::App>(std::string(entry.summary), "leaper " + std::string(entry.name));
  app->set_help_flag();
  for (const Flag& flag : flags.all()) add_to_app(*app, flag);
  return app;
}

}  // namespace

void parse_flags(const SubcommandEntry& entry, const Flags& flags,
                 std::span<const std::string> words) {
  const std::unique_ptr<CLI::App> app = app_for(entry, flags);
  try {
    app->parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const std::exception& error) {
    throw UsageError(error.what());
  }
}

std::string describe_flags(const SubcommandEntry& entry, const Flags& flags) {
  std::string help = std::string(trim(app_for(entry, flags)->help())) + "\n\n";
  help += kSharedFlagsHelp;
  if (!flags.footer.empty()) help += '\n' + std::string(trim(flags.footer)) + '\n';
  return help;
}

}  // namespace leaper
