#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace leaper {

/// A file that is written under another name until keep(), so work that fails or
/// is stopped leaves an older file as it was. Throws std::runtime_error, naming file and cause.
class DraftFile {
 public:
  /// Fails now, before any work is done, if the file cannot be written.
  explicit DraftFile(std::filesystem::path path);
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  void write(std::string_view bytes);
  void keep();

 private:
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_with_errno() const;

  std::filesystem::path path_;    // As the user gave it.
  std::filesystem::path target_;  // With links followed.
  std::filesystem::path draft_;
  std::FILE* file_ = nullptr;
};

}  // namespace leaper
