#include "protocol/session/tables.hpp"

namespace leaper {

void Tables::wait_until_solved(const std::stop_token& stop) const {
  constexpr Milliseconds kBetweenLooksAtStop{5};
  bool solved = false;
  while (!solved && !stop.stop_requested()) {
    solved = prober_->prepare(std::chrono::steady_clock::now() + kBetweenLooksAtStop);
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
