#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace leaper {

/// Finds the lines in a stream of bytes, and holds no more than the longest allowed.
class LineSplitter {
 public:
  /// A line that is too long is given once, as soon as that is known, and without its end.
  using LineCallback = std::function<void(std::string_view line, bool too_long)>;

  void add(std::string_view bytes, const LineCallback& on_line);

  /// Gives the last line, if it had no newline.
  void finish(const LineCallback& on_line) { add("\n", on_line); }

 private:
  std::string partial_;
  bool skipping_ = false;
};

}  // namespace leaper
