#include "protocol/cli/command_line.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "engine/support/memory.hpp"
#include "protocol/cli/console.hpp"
#include "protocol/cli/flag_parser.hpp"
#include "protocol/cli/manual_page.hpp"
#include "protocol/cli/shared_flags.hpp"
#include "protocol/cli/shell_completion.hpp"
#include "protocol/cli/subcommands.hpp"
#include "protocol/dialects/dialects.hpp"
#include "protocol/session/transcript.hpp"
#include "protocol/session/version.hpp"
#include "protocol/session/words.hpp"
#include "protocol/transport/stdio.hpp"
#include "protocol/transport/terminal.hpp"

namespace leaper {
namespace {

using Arguments = std::vector<std::string>;

void prepare_process() {
  // A stream that was closed would have its number taken by the next file to be opened.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#ifdef __GLIBC__
  // Each thread's own heap would reserve 64 MB of the limit.
  if (is_address_space_limited()) mallopt(M_ARENA_MAX, 1);  // NOLINT(concurrency-mt-unsafe)
#endif
  log_to_stderr();
}

bool errors_join_output() {
  struct stat out = {};
  struct stat err = {};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
         out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

/// The subcommands whose names begin with the word, a line each.
std::string subcommand_list(std::string_view first = {}) {
  std::string lines;
  for (const SubcommandEntry& entry : subcommands()) {
    if (!first.empty() && first_word(entry.name) != first) continue;
    lines += fmt::format("  {:28}{}\n", entry.name, entry.summary);
  }
  return lines;
}

std::string general_help() {
  return fmt::format(
      "{}, a Dou Shou Qi engine\n\n"
      "Usage:\n"
      "  leaper                      A session on stdin and stdout: UCI, UGI or XBoard\n"
      "  leaper COMMAND...           One protocol command; 'leaper help' lists them\n"
      "  leaper SUBCOMMAND [FLAGS]   Each has its own --help\n"
      "  leaper --manual             The manual page, in roff\n"
      "  leaper --complete WORD...   What the last word may become, for a shell\n\n"
      "Subcommands:\n{}\n{}\n"
      "Exit status: 0 done, 1 failed, 2 wrong usage.\n",
      name_and_version(), subcommand_list(), kSharedFlagsHelp);
}

int run_subcommand(const SubcommandEntry& entry, const Arguments& words, const SharedFlags& shared,
                   bool wants_help) {
  const std::unique_ptr<Subcommand> subcommand = entry.make();
  Flags flags;
  subcommand->declare(flags);
  if (wants_help) {
    std::cout << describe_flags(entry, flags);
    return kExitDone;
  }
  try {
    parse_flags(entry, flags, words);
    return subcommand->run(shared);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}\nTry 'leaper {} --help'.", error.what(), entry.name));
  }
}

[[noreturn]] void refuse_unknown_command(const std::string& line, const CommandTable& commands) {
  const std::string_view first = first_word(line);
  if (!first.empty() && !subcommand_list(first).empty()) {
    throw UsageError(
        fmt::format("{} is not a command; try 'leaper {} --help'", quote(line), first));
  }
  std::vector<std::string_view> names;
  for (const SubcommandEntry& entry : subcommands()) names.push_back(first_word(entry.name));
  const std::string guess = did_you_mean(first, names);
  throw UsageError(guess.empty() ? commands.why_unknown(line)
                                 : "unknown command " + quote(first) + guess);
}

/// The words as one line, however the shell had them quoted.
std::string protocol_line(const Arguments& words) {
  for (const std::string& word : words) {
    const bool is_flag = word.starts_with("--") || (&word == words.data() && word.starts_with('-'));
    if (is_flag) throw UsageError("unknown flag " + quote(word) + "; try 'leaper --help'");
  }
  std::string line = fmt::format("{}", fmt::join(words, " "));
  std::ranges::replace(line, '\n', ' ');
  return std::string(trim(line));
}

int run_protocol_command(Host& host, const Arguments& words, bool wants_help) {
  std::string line = protocol_line(words);
  const std::unique_ptr<Dialect> dialect = choose_dialect(first_word(line));
  const Command* const command = dialect->interpret(line).command;
  if (wants_help) {
    std::cout << subcommand_list(first_word(line)) << std::flush;
    line = "help " + (command != nullptr ? std::string(command->name) : line);
  } else if (command == nullptr) {
    refuse_unknown_command(line, dialect->commands());
  }
  const StdioEnding ending = run_one_command(host, line);
  // The refusal is on stdout with the protocol, where a person may not see it.
  if (ending.refusal && !errors_join_output()) complain(*ending.refusal);
  return ending.refusal || ending.lost_reader || ending.signalled ? kExitFailed : kExitDone;
}

int run_session(Host& host) {
  if (!is_at_terminal()) return serve_stdio(host).lost_reader ? kExitFailed : kExitDone;
  serve_terminal(host);
  return kExitDone;
}

/// XBoard adds an empty word to an engine's command that ends in a quote.
void drop_stray_empty_word(Arguments& words) {
  if (words.empty() || !words.back().empty()) return;
  const std::string before = words.size() > 1 ? words[words.size() - 2] : "";
  const bool is_value = before.starts_with('-') && before.find('=') == std::string::npos;
  if (!is_value) words.pop_back();
}

int dispatch(Arguments words) {
  // First, since these words are somebody's unfinished line and must not be obeyed.
  if (!words.empty() && words.front() == "--complete") {
    std::cout << shell_completions({words.begin() + 1, words.end()});
    return kExitDone;
  }
  drop_stray_empty_word(words);
  if (words == Arguments{"--manual"}) {
    std::cout << manual_page();
    return kExitDone;
  }
  if (std::erase(words, "--version") > 0) {
    std::cout << name_and_version() << '\n';
    return kExitDone;
  }
  const bool wants_help = std::erase(words, "--help") + std::erase(words, "-h") > 0;
  SharedFlags shared = take_shared_flags(words);
  if (const SubcommandEntry* const entry = take_subcommand(words)) {
    return run_subcommand(*entry, words, shared, wants_help);
  }
  if (words.empty() && wants_help) {
    std::cout << general_help();
    return kExitDone;
  }
  shared.options.coloured_board = terminal_wants_colour();
  Host host({}, shared.options);
  return words.empty() ? run_session(host) : run_protocol_command(host, words, wants_help);
}

}  // namespace

int run_command_line(std::vector<std::string> words) {
  try {
    prepare_process();
    const int status = dispatch(std::move(words));
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("cannot write to stdout");
    }
    return status;
  } catch (const UsageError& error) {
    complain(error.what());
    return kExitWrongUsage;
  } catch (const std::bad_alloc&) {
    complain("there is not enough memory");
    return kExitFailed;
  } catch (const std::exception& error) {
    complain(error.what());
    return kExitFailed;
  }
}

}  // namespace leaper
