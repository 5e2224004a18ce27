#include "protocol/session/line_splitter.hpp"

#include <utility>

#include "protocol/session/limits.hpp"

namespace leaper {

void LineSplitter::add(std::string_view bytes, const LineCallback& on_line) {
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, bytes.find('\n'));
    const bool ends_line = piece.size() < bytes.size();
    bytes.remove_prefix(piece.size() + (ends_line ? 1 : 0));

    if (!skipping_) {
      partial_ += piece.substr(0, kMaxLineBytes + 2 - partial_.size());
      skipping_ = partial_.size() - (partial_.ends_with('\r') ? 1 : 0) > kMaxLineBytes;
      if (skipping_ || ends_line) on_line(std::exchange(partial_, {}), skipping_);
    }
    if (ends_line) skipping_ = false;
  }
}

}  // namespace leaper
