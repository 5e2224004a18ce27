#include "protocol/commands/knight/output.hpp"

#include <fmt/core.h>

#include <chrono>
#include <ctime>
#include <stdexcept>

#include "engine/support/text.hpp"
#include "puzzles/picture/bitmap.hpp"

namespace leaper {
namespace {

constexpr std::chrono::seconds kPuzzleProgressInterval{1};
constexpr std::size_t kLineBlockBytes = 32 << 10;

/// A puzzle that needs less is not stopped, so a script that ends in `quit` still gets its answer.
constexpr std::chrono::milliseconds kQuickPuzzleTime{10};

/// A multiple of three, so each line decodes alone and so do all of them joined.
constexpr std::size_t kPictureBytesPerLine = 3000;

puzzles::PictureFormat format_by_extension(const std::filesystem::path& path) {
  const std::string extension = to_lower(path.extension().string());
  if (extension == ".png") return puzzles::PictureFormat::png;
  if (extension == ".svg") return puzzles::PictureFormat::svg;
  throw std::invalid_argument("a picture's name must end in .png or .svg, unlike " +
                              quote(path.filename().string()));
}

std::chrono::nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Passes a puzzle's progress to the session, and the session's `stop` to the puzzle.
class PuzzleWatcher {
 public:
  explicit PuzzleWatcher(Call& call) : call_(&call), session_stop_(call.stop_token()) {}

  std::stop_token puzzle_stop() const { return puzzle_stop_.get_token(); }

  void operator()(const puzzles::Progress& progress) {
    if (session_stop_.stop_requested() && thread_time() - began_ > kQuickPuzzleTime) {
      puzzle_stop_.request_stop();
    }
    const auto now = std::chrono::steady_clock::now();
    if (now - last_report_ < kPuzzleProgressInterval) return;
    last_report_ = now;
    call_->progress(
        fmt::format("knight {} {} of {}", progress.unit, progress.done, progress.total));
  }

 private:
  Call* call_;
  std::stop_token session_stop_;
  std::stop_source puzzle_stop_;
  std::chrono::nanoseconds began_ = thread_time();
  std::chrono::steady_clock::time_point last_report_ = std::chrono::steady_clock::now();
};

}  // namespace

puzzles::Control puzzle_control(Call& call) {
  const PuzzleWatcher watcher(call);
  return {call.limits().puzzles, watcher.puzzle_stop(), watcher};
}

void LineBlocks::add(std::string_view line) {
  if (!block_.empty()) block_ += '\n';
  block_ += line;
  if (block_.size() >= kLineBlockBytes) flush();
}

void LineBlocks::flush() {
  if (!block_.empty()) call_.stream(block_);
  block_.clear();
}

PictureOutput::PictureOutput(Call& call, std::optional<puzzles::PictureFormat> data_format)
    : call_(call), format_(data_format) {
  if (const auto path = call.file("picture")) {
    if (data_format) throw std::invalid_argument("picture is given twice");
    format_ = format_by_extension(*path);
    file_.emplace(*path);
  }
}

void PictureOutput::deliver(std::string_view bytes) {
  if (file_) {
    file_->write(bytes);
    file_->keep();
    return;
  }
  const std::string_view name = format_ == puzzles::PictureFormat::png ? "png" : "svg";
  for (std::size_t sent = 0; sent < bytes.size(); sent += kPictureBytesPerLine) {
    call_.stream(fmt::format("knight picture {} {}", name,
                             puzzles::encode_base64(bytes.substr(sent, kPictureBytesPerLine))));
  }
}

}  // namespace leaper
