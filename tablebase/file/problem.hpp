#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace leaper::tb {

/// Why a table file gives no values.
struct FileProblem {
  enum class Cause : std::uint8_t { missing, unreadable, foreign, newer, truncated, damaged };

  std::filesystem::path file;
  Cause cause = Cause::damaged;
  std::string detail;

  bool operator==(const FileProblem&) const = default;
};

/// One printable line, such as "/tables/Lvce-1f2e3d4c.ltb: truncated: 100 of 5120 bytes".
std::string to_string(const FileProblem& problem);

class FileError : public std::runtime_error {
 public:
  explicit FileError(FileProblem problem)
      : std::runtime_error(to_string(problem)), problem_(std::move(problem)) {}

  const FileProblem& problem() const { return problem_; }

 private:
  FileProblem problem_;
};

}  // namespace leaper::tb
