#pragma once

// How a puzzle's progress, long answers and pictures reach the client.

#include <optional>
#include <string>
#include <string_view>

#include "engine/support/draft_file.hpp"
#include "protocol/session/command.hpp"
#include "puzzles/control.hpp"
#include "puzzles/picture/picture.hpp"

namespace leaper {

/// The session's limits and stop token, with a line of progress each second.
puzzles::Control puzzle_control(Call& call);

/// Sends many short lines in blocks, at the reader's pace.
class LineBlocks {
 public:
  explicit LineBlocks(Call& call) : call_(call) {}

  void add(std::string_view line);
  void flush();

 private:
  Call& call_;
  std::string block_;
};

/// Where the command's picture goes, if it asks for one: to a file, or to the client as data.
class PictureOutput {
 public:
  /// `data_format` is given for `picture png` and `picture svg`. Throws for a bad file.
  PictureOutput(Call& call, std::optional<puzzles::PictureFormat> data_format);

  bool wanted() const { return format_.has_value(); }
  puzzles::PictureFormat format() const { return *format_; }

  void deliver(std::string_view bytes);

 private:
  Call& call_;
  std::optional<puzzles::PictureFormat> format_;
  std::optional<DraftFile> file_;
};

}  // namespace leaper
