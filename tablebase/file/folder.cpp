#include "tablebase/file/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "tablebase/file/problem.hpp"

namespace leaper::tb {
namespace {

constexpr std::size_t kIdDigits = 12;

}  // namespace

std::string file_name(const TableSpec& table) {
  return fmt::format("{}-{:0{}x}{}", to_string(table.material),
                     static_cast<std::uint64_t>(table.id), kIdDigits, kTableExtension);
}

std::optional<TableId> id_in_name(const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  if (stem.size() <= kIdDigits || stem[stem.size() - kIdDigits - 1] != '-') return std::nullopt;
  const char* const end = stem.data() + stem.size();
  std::uint64_t id = 0;
  if (std::from_chars(end - kIdDigits, end, id, 16).ptr != end) return std::nullopt;
  return static_cast<TableId>(id);
}

Folder::Folder(std::filesystem::path directory) : directory_(std::move(directory)) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(directory_, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::filesystem::path& path = entry->path();
    // macOS leaves a hidden "._" twin of each file on other systems' disks.
    const bool hidden = path.filename().string().starts_with('.');
    if (path.extension() == kTableExtension && !hidden) all_files_.push_back(path);
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw FileError({directory_, FileProblem::Cause::unreadable, error.message()});
  }
  std::ranges::sort(all_files_);
  for (std::size_t i = 0; i < all_files_.size(); ++i) {
    if (const std::optional<TableId> id = id_in_name(all_files_[i])) files_.try_emplace(*id, i);
  }
}

int Folder::most_pieces() const {
  int most = 0;
  for (const auto& [id, index] : files_) {
    const std::string stem = all_files_[index].stem().string();
    try {
      most = std::max(most, parse_material(stem.substr(0, stem.rfind('-'))).piece_count());
    } catch (const std::invalid_argument&) {
      return kMaxPieces;
    }
  }
  return most;
}

std::filesystem::path Folder::path_of(const TableSpec& table) const {
  const auto found = files_.find(table.id);
  return found != files_.end() ? all_files_[found->second] : directory_ / file_name(table);
}

}  // namespace leaper::tb
