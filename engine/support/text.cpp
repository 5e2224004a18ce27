#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace leaper {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n\v\f";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kLongestQuote = 80;

}  // namespace

std::string_view trim(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::size_t first = text.find_first_not_of(kWhiteSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kWhiteSpace) + 1 - first);
}

std::vector<std::string_view> split_words(std::string_view text) {
  text = trim(text);
  std::vector<std::string_view> words;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = text.find_first_of(kWhiteSpace, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(kWhiteSpace, end);
  }
  return words;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\\') {
      escaped += "\\\\";
    } else if (c >= ' ' && c <= '~') {
      escaped += c;
    } else {
      escaped += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
  }
  return escaped;
}

std::string quote(std::string_view text) {
  return fmt::format("'{}{}'", escape(text.substr(0, kLongestQuote)),
                     text.size() > kLongestQuote ? "..." : "");
}

std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t min,
                           std::int64_t max) {
  const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
  const std::string_view digits = text.substr(has_plus ? 1 : 0);
  const char* const begin = digits.data();
  const char* const end = begin + digits.size();
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(begin, end, value);
  if (error != std::errc() || stop != end || value < min || value > max) {
    throw std::invalid_argument(fmt::format("{} must be a whole number from {} to {}, not {}", what,
                                            min, max, quote(text)));
  }
  return value;
}

double parse_decimal(std::string_view text, std::string_view what, double min, double max) {
  double value = 0;
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const auto [stop, error] = std::from_chars(begin, end, value);
  if (error != std::errc() || stop != end || std::isnan(value) || value < min || value > max) {
    throw std::invalid_argument(
        fmt::format("{} must be a number from {} to {}, not {}", what, min, max, quote(text)));
  }
  return value;
}

}  // namespace leaper
