#include "protocol/session/tables.hpp"

#include <stdexcept>

namespace leaper {

void Tables::wait_until_solved(const std::stop_token& stop) const {
  constexpr Milliseconds kBetweenLooksAtStop{5};
  while (!stop.stop_requested()) {
    const auto deadline = std::chrono::steady_clock::now() + kBetweenLooksAtStop;
    if (prober_->prepare(deadline)) return;
    // Only a failure ends the wait early, and trying again would never end.
    if (std::chrono::steady_clock::now() < deadline) {
      throw std::runtime_error("there is not enough memory for the built-in endgame tables");
    }
  }
}

std::vector<std::string> Tables::take_problems() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> lines;
  for (tb::FileProblem& problem : prober_->problems(problems_taken_)) {
    if (hide_folder_) problem.file = problem.file.filename();
    lines.push_back(to_string(problem));
  }
  problems_taken_ += lines.size();
  return lines;
}

SharedTables::SharedTables(const Limits& limits)
    : library_({.built_in_sets = static_cast<int>(limits.table_sets)}), remote_(limits.remote) {}

std::shared_ptr<Tables> SharedTables::open(const Rules& rules, const std::string& folder) {
  const auto path = folder.empty() ? tb::default_directory() : std::filesystem::path(folder);
  return std::make_shared<Tables>(library_.open(rules, path), remote_);
}

}  // namespace leaper
