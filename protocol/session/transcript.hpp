#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace leaper {

/// The `Debug Log File`: every line of the exchange, with its time and direction.
class Transcript {
 public:
  /// Appends to the file. Throws std::runtime_error if it cannot be opened.
  explicit Transcript(std::filesystem::path file);
  ~Transcript();
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;

  const std::filesystem::path& file() const { return file_; }

  void received(std::string_view line);
  void sent(std::string_view lines);

 private:
  struct Writer;

  std::filesystem::path file_;
  std::unique_ptr<Writer> writer_;
};

/// Sends the program's own log to stderr, so that it never mixes with the protocol.
void log_to_stderr();

}  // namespace leaper
