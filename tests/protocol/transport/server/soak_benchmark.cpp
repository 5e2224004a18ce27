// Keeps good and bad clients coming to a real server on loopback, for a given time. It fails on a
// wrong answer, on growth, or on an unclean shutdown.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <thread>

#include "engine/support/text.hpp"
#include "tests/protocol/transport/server/soak_clients.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// After each round the visitors leave, so that what the server keeps can be compared.
constexpr int kRounds = 10;

constexpr std::int64_t kThreadsAtRest = 4;  ///< For I/O, two spare workers and a table reader.

/// The heap's free space varies by this much.
constexpr std::int64_t kAllowedGrowthKilobytes = 2048;

struct Sample {
  std::int64_t kilobytes = 0;
  std::int64_t threads = 0;
  std::int64_t descriptors = 0;

  static Sample of(const RunningServer& server) {
    return {server.resident_kilobytes(), server.threads(), server.descriptors()};
  }

  void raise_to(const Sample& other) {
    kilobytes = std::max(kilobytes, other.kilobytes);
    threads = std::max(threads, other.threads);
    descriptors = std::max(descriptors, other.descriptors);
  }

  std::string text() const {
    return fmt::format("{:5.1f} MB {:2} threads {:2} descriptors",
                       static_cast<double>(kilobytes) / 1024, threads, descriptors);
  }
};

/// Short timeouts, so that many run out. The log goes to a file, since a full pipe would mute it.
RunningServer start_server(const TemporaryDirectory& folder) {
  write_file(folder / "token", kSoakToken);
  return RunningServer(
      {"sh", "-c", R"(exec "$@" 2>"$0")", folder / "log", LEAPER_PROGRAM, "serve"},
      {"--token-file", folder / "token", "--auth-timeout", "4", "--idle-timeout", "8"});
}

class Soak {
 public:
  explicit Soak(const TemporaryDirectory& folder) : server_(start_server(folder)) {}

  void run(Clock::duration length) {
    const auto start = Clock::now();
    play_rounds(length);
    shut_down();
    print_totals(std::chrono::duration<double>(Clock::now() - start).count());
    check_growth();
  }

 private:
  void play_rounds(Clock::duration length) {
    std::array<Peer, 2> residents = {Visit{server_, 0}.log_in(), Visit{server_, 1}.log_in()};
    // A large table would fill slowly, and look like a leak.
    for (Peer& peer : residents) peer.send("setoption name Hash value 1");
    const std::int64_t descriptors = server_.descriptors();
    const std::jthread playing = keep_doing("stays throughout", 1s, [&] {
      for (Peer& peer : residents) play_checked_game(peer, resident_games_++, 12, "go nodes 300");
    });
    for (int round = 1; round <= kRounds; ++round) {
      const Sample peak = receive_visitors(Clock::now() + length / kRounds);
      at_rest_.push_back(come_to_rest(descriptors));
      fmt::print("round {:2}   peak {}   at rest {}\n", round, peak.text(), at_rest_.back().text());
      std::fflush(stdout);
    }
  }

  /// The thread ends with the object, or when any client finds a fault.
  std::jthread keep_doing(std::string_view name, Clock::duration pause,
                          std::function<void()> work) {
    return std::jthread([this, name, pause, work = std::move(work)](const std::stop_token& stop) {
      try {
        for (; !stop.stop_requested() && !failed_; std::this_thread::sleep_for(pause)) work();
      } catch (const std::exception& error) {
        std::fprintf(stderr, "a client that %s: %s\n", std::string(name).c_str(), error.what());
        failed_ = true;
      }
    });
  }

  void check_answers() const {
    if (failed_) throw std::runtime_error("a client did not get the right answer");
  }

  Sample receive_visitors(Clock::time_point end) {
    std::vector<std::jthread> visitors;
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      const ClientKind& kind = client_kinds()[i];
      visitors.push_back(keep_doing(kind.name, kind.pause,
                                    [this, &kind, i] { kind.visit({server_, visits_[i]++}); }));
    }
    Sample peak;
    do {
      std::this_thread::sleep_for(200ms);
      check_answers();
      peak.raise_to(Sample::of(server_));
    } while (Clock::now() < end);
    for (std::jthread& visitor : visitors) visitor.request_stop();
    return peak;
  }

  Sample come_to_rest(std::int64_t descriptors) const {
    Sample sample;
    const bool has_rested = eventually([&] {
      check_answers();
      sample = Sample::of(server_);
      return sample.descriptors <= descriptors && sample.threads <= kThreadsAtRest &&
             server_.running_threads() == 0;
    });
    if (!has_rested) throw std::runtime_error("the server does not come to rest: " + sample.text());
    return Sample::of(server_);
  }

  /// With a search on each transport, and a client that does not read.
  void shut_down() {
    check_answers();
    Peer flooder = Visit{server_, 0}.log_in();
    flooder.flood("sync " + std::string(8000, 'x') + '\n', 64 << 20);
    std::array<Peer, 2> searchers = {Visit{server_, 0}.log_in(), Visit{server_, 1}.log_in()};
    for (Peer& peer : searchers) peer.ask("go infinite", "info depth");
    server_.signal(SIGTERM);
    for (Peer& peer : searchers) {
      expect_first_move(peer);
      peer.read_to_end();
    }
    expect(std::to_string(searchers[1].close_code()), "1001");
    server_.wait();
  }

  void print_totals(double seconds) const {
    unsigned total = 0;
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      fmt::print("{:7} {}\n", visits_[i], client_kinds()[i].name);
      total += visits_[i];
    }
    fmt::print("{} visits, and {} games in two lasting sessions, in {:.0f} s\n", total,
               resident_games_, seconds);
    fmt::print("the server took {:.0f} s of CPU and at most {:.1f} MB, and its clients {:.0f} s\n",
               server_.usage().cpu_seconds, server_.usage().peak_megabytes,
               static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  }

  /// The first half warms up the heap and the tables. A leak raises even the least of the last
  /// rounds.
  void check_growth() const {
    const std::span<const Sample> rounds = at_rest_;
    const std::int64_t early =
        std::ranges::max(rounds.first(kRounds / 2), {}, &Sample::kilobytes).kilobytes;
    const std::int64_t late = std::ranges::min(rounds.last(2), {}, &Sample::kilobytes).kilobytes;
    if (late > early + kAllowedGrowthKilobytes) {
      throw std::runtime_error(
          fmt::format("the server grew by {} kB in the second half", late - early));
    }
  }

  RunningServer server_;
  std::vector<unsigned> visits_ = std::vector<unsigned>(client_kinds().size());
  unsigned resident_games_ = 0;
  std::vector<Sample> at_rest_;
  std::atomic<bool> failed_ = false;
};

}  // namespace
}  // namespace leaper::testing

int main(int argc, char** argv) try {
  using namespace leaper::testing;
  if (argc != 2) throw std::invalid_argument("usage: benchmark_soak MINUTES");
  const std::chrono::minutes length(leaper::parse_integer(argv[1], "MINUTES", 1, 24 * 60));
  const TemporaryDirectory folder;
  try {
    Soak(folder).run(length);
  } catch (const std::exception&) {
    const std::string log = read_file(folder / "log");
    fmt::print(stderr, "the server's log ends:\n{}",
               log.substr(log.size() - std::min<std::size_t>(log.size(), 1000)));
    throw;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
