#pragma once

// Text files as editors and other systems save them.

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace leaper {

/// A fault in a text. Its message starts with the line's number.
class LineError : public std::invalid_argument {
 public:
  LineError(int line, std::string_view cause);
};

/// The bytes of a file or pipe. Throws std::runtime_error, which names the file and the cause.
std::string read_bytes(const std::filesystem::path& path);

/// By its byte-order mark.
bool is_utf16(std::string_view bytes);

/// Valid UTF-8 with plain line feeds and spaces, and no byte-order marks. UTF-16 is known by its
/// mark, and a byte that is no part of a UTF-8 character is read as Latin-1.
std::string decode_text(std::string_view bytes);

/// Decoded and trimmed, with a space for each control character: fit for a tag or a terminal.
std::string single_line(std::string_view text);

/// Whether a trimmed line starts with #, %, ; or //.
bool is_comment_line(std::string_view line);

}  // namespace leaper
