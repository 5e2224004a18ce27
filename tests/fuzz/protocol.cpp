// What a client sends to a session, in any dialect. At a blank line it waits for the answers.

#include <array>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "protocol/dialects/dialects.hpp"
#include "protocol/session/host.hpp"
#include "protocol/session/session.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {
namespace {

constexpr Milliseconds kJobTime{2};

/// A remote session can name no file.
Host& confined_host() {
  static Host host = [] {
    Options defaults;
    defaults.tablebase_path = scratch_folder() / "no-tables";
    defaults.search.tablebase_pieces = 0;  // Or every change of rules would solve tables anew.
    return Host({.remote = true,
                 .hash_megabytes = 2,
                 .threads = 2,
                 .puzzles = {.memory_megabytes = 4, .work = 10, .map_squares = 400, .moves = 5000},
                 .job_time = kJobTime},
                defaults);
  }();
  return host;
}

class Conversation {
 public:
  Session& session() { return session_; }
  const std::string& output() const { return output_; }

  /// libFuzzer's timeout, or the test's, catches a session that never gets there.
  template <typename Condition>
  void listen_until(const Condition& condition) {
    for (output_ += session_.take_output(); !condition(); output_ += session_.take_output()) {
      std::unique_lock lock(mutex_);
      bell_.wait_for(lock, kJobTime, [this] { return std::exchange(rung_, false); });
      lock.unlock();
      session_.tick();
    }
  }

 private:
  void ring() {
    const std::scoped_lock lock(mutex_);
    rung_ = true;
    bell_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable bell_;
  bool rung_ = false;
  std::string output_;
  Session session_{confined_host(), choose_dialect, [this] { ring(); }};
};

/// A session turns every exception into a line, so an unplanned one shows only by its words.
void require_no_accident(std::string_view input, std::string_view output) {
  constexpr auto kAccidents = std::to_array<std::string_view>(
      {"std::", "basic_string", "vector::", "array::", "map::", "bitset::", "bad optional",
       "bad_function_call", "): stoi", "error: sto", "there is not enough memory"});
  for (const std::string_view words : kAccidents) {
    if (output.find(words) == std::string_view::npos) continue;
    require(to_lower(input).find(words) != std::string::npos,
            "no error is the standard library's: " + std::string(output));
  }
}

}  // namespace

bool fuzz_protocol(std::string_view input) {
  Conversation client;
  Session& session = client.session();
  for (std::string_view rest = input; !rest.empty();) {
    const std::string_view part = rest.substr(0, std::min(rest.find("\n\n"), rest.size()) + 1);
    rest.remove_prefix(part.size());
    session.receive(part);
    if (rest.empty()) session.end_input();
    // A search that has run out of time, and holds its move, is not busy.
    client.listen_until([&] { return !session.busy(); });
  }
  session.end_input();
  client.listen_until([&] { return session.finished(); });

  const std::vector<std::string> lines = split_at('\n', client.output());
  require(lines.back().empty(), "a session writes whole lines");
  std::ranges::for_each(lines, require_printable);
  require_no_accident(input, client.output());
  return !session.first_refusal();
}

}  // namespace leaper::testing
