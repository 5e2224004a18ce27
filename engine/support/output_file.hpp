#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/support/descriptor.hpp"

namespace leaper {

/// Whether writing to the path could destroy something: it is an ordinary file, and not empty.
bool holds_data(const std::string& path);

/// A file, made if missing, that no other process may use meanwhile. Throws std::runtime_error.
class OutputFile {
 public:
  /// `writer` is what a message calls another process that has the file, such as "match".
  explicit OutputFile(std::string path, std::string_view writer = "match");

  const std::string& path() const { return path_; }

  /// A pipe or a device, such as /dev/stdout, which can only be appended to.
  bool is_stream() const { return is_stream_; }

  void append(std::string_view bytes);
  void truncate(std::size_t size);

  /// All at once: after a kill or a full disk the file has the old bytes or the new.
  void replace(std::string_view bytes);

 private:
  std::string path_;
  std::string writer_;
  bool is_stream_;
  Descriptor file_;
};

}  // namespace leaper
