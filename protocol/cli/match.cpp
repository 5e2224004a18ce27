#include "protocol/cli/match.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "engine/support/text.hpp"
#include "protocol/cli/match_flags.hpp"
#include "protocol/match/lineup.hpp"
#include "protocol/match/results/text_report.hpp"
#include "protocol/match/runner.hpp"
#include "protocol/session/host.hpp"
#include "protocol/session/tables.hpp"

namespace leaper {
namespace {

/// Turns signals into calls on a match's Control. Make it before any other thread starts.
class MatchSignals {
 public:
  explicit MatchSignals(match::Control& control) {
    sigemptyset(&signals_);
    for (const int number : {SIGINT, SIGTERM, SIGCONT}) sigaddset(&signals_, number);
    struct sigaction hangup{};
    sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&signals_, SIGHUP);  // Unless under nohup.
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    watcher_ = std::jthread([this, &control] { watch(control); });
  }

  ~MatchSignals() {
    done_ = true;
    pthread_kill(watcher_.native_handle(), SIGCONT);
  }

  MatchSignals(const MatchSignals&) = delete;
  MatchSignals& operator=(const MatchSignals&) = delete;

 private:
  void watch(match::Control& control) {
    // Should the runner be stuck, as in reading openings from a pipe, a later signal ends it.
    auto give_up_from = match::Clock::time_point::max();
    for (int number = 0; sigwait(&signals_, &number) == 0 && !done_;) {
      if (number == SIGCONT) {
        control.note_suspension();
        continue;
      }
      if (match::Clock::now() >= give_up_from) std::_Exit(kExitFailed);
      give_up_from = std::min(give_up_from, match::Clock::now() + std::chrono::seconds(1));
      control.stop();
    }
  }

  sigset_t signals_{};
  std::atomic<bool> done_ = false;
  std::jthread watcher_;
};

/// Progress and warnings on stderr: one live line at a terminal, else a line now and then.
class MatchDisplay {
 public:
  void progress(const match::Tally& tally, std::int64_t planned_games) {
    const auto now = match::Clock::now();
    if (live_) {
      line_ = match::progress_line(tally, planned_games);
      draw("");
    } else if (now >= next_plain_line_ && !tally.games().empty()) {
      next_plain_line_ = now + std::chrono::seconds(5);
      put(match::progress_line(tally, planned_games) + '\n');
    }
  }

  void warn(std::string_view text) { draw(fmt::format("warning: {}\n", text)); }

  void finish() {
    line_.clear();
    draw("");
  }

 private:
  static void put(const std::string& text) { std::fputs(text.c_str(), stderr); }

  void draw(const std::string& above) const {
    winsize window{};
    const bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    put(live_ ? "\r\x1b[K" + above + line_.substr(0, has_width ? window.ws_col - 1 : 79) : above);
  }

  bool live_ = isatty(STDERR_FILENO) != 0;
  std::string line_;
  match::Clock::time_point next_plain_line_{};
};

/// Writes lines such as "12.345 table 1 engine 2 < bestmove a3a4".
class MatchLog {
 public:
  explicit MatchLog(const std::string& path) : file_(path) {}

  void write(int table, int engine, char direction, std::string_view text) {
    const double seconds = match::in_seconds(match::Clock::now() - start_);
    std::string lines;
    for (std::size_t at = 0; at <= text.size();) {
      const std::string_view line = text.substr(at, text.find('\n', at) - at);
      lines += fmt::format("{:.3f} table {} engine {} {} {}\n", seconds, table + 1, engine + 1,
                           direction, escape(line));
      at += line.size() + 1;
    }
    const std::lock_guard lock(mutex_);
    file_.append(lines);
  }

 private:
  std::mutex mutex_;
  OutputFile file_;
  match::Clock::time_point start_ = match::Clock::now();
};

class MatchCommand : public Subcommand {
 public:
  void declare(Flags& flags) override { flags_.declare(flags); }

  int run(const SharedFlags& shared) override {
    match::MatchSettings settings = flags_.settings(shared);
    match::Control control;
    const MatchSignals signals(control);
    Host host;
    std::shared_ptr<Tables> tables;
    if (flags_.wants_tables()) {
      const std::string& folder = flags_.table_folder();
      tables = host.tables().open(settings.rules,
                                  folder.empty() ? shared.options.tablebase_path : folder);
      tables->wait_until_solved();
      settings.adjudication.tables = tables;
    }

    const match::MatchReport report = play(settings, control);
    display_.finish();
    if (tables) {
      for (const std::string& problem : tables->take_problems()) display_.warn(problem);
    }
    fmt::print("{}", match::final_report(report.tally));
    std::fflush(stdout);
    if (report.stop_cause.empty()) return kExitDone;

    const bool has_files = !settings.files.pgn.empty() || !settings.files.json.empty();
    throw std::runtime_error(fmt::format("the match stopped: {}; {}", report.stop_cause,
                                         has_files
                                             ? "run it again with --resume to go on"
                                             : "--resume needs a match with --pgn or --json"));
  }

 private:
  match::MatchReport play(const match::MatchSettings& settings, match::Control& control) {
    match::Observer observer{std::bind_front(&MatchDisplay::warn, &display_),
                             std::bind_front(&MatchDisplay::progress, &display_)};
    std::optional<MatchLog> log;
    if (!flags_.log_file().empty()) {
      observer.on_exchange = std::bind_front(&MatchLog::write, &log.emplace(flags_.log_file()));
    }
    try {
      return match::run_match(settings, control, observer);
    } catch (const match::RulesNeeded& error) {
      throw UsageError(error.what());
    }
  }

  MatchFlags flags_;
  MatchDisplay display_;
};

}  // namespace

std::unique_ptr<Subcommand> make_match() { return std::make_unique<MatchCommand>(); }

}  // namespace leaper
