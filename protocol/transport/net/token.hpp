#pragma once

// The secret that a client shows to a server.

#include <filesystem>
#include <string>
#include <string_view>

namespace leaper::net {

inline constexpr std::size_t kMaxTokenBytes = 1024;

/// The file's one line of printable ASCII, without the white space around it. Throws
/// std::runtime_error, whose message never shows what the file holds.
std::string read_token_file(const std::filesystem::path& path);

/// Takes a time that depends on the length of `offered` alone. An empty token matches nothing.
bool matches_token(std::string_view offered, std::string_view token);

}  // namespace leaper::net
