#pragma once

// Table files by name. A name is a material, for people, and a table's id, which alone counts:
// other rules may call the same table by other letters.

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "tablebase/index/catalog.hpp"

namespace leaper::tb {

inline constexpr std::string_view kTableExtension = ".ltb";

/// Such as "RLvCE-5f0c2a9d31b7.ltb".
std::string file_name(const TableSpec& table);

std::optional<TableId> id_in_name(const std::filesystem::path& file);

/// The table files in a folder at one moment.
class Folder {
 public:
  /// A folder that does not exist is empty. Throws FileError if it cannot be listed.
  explicit Folder(std::filesystem::path directory);

  const std::filesystem::path& directory() const { return directory_; }
  bool has(const TableSpec& table) const { return files_.contains(table.id); }

  /// No file has more, to go by the names.
  int most_pieces() const;

  /// Where the table is, or else where it belongs.
  std::filesystem::path path_of(const TableSpec& table) const;

  /// All that end in kTableExtension, whatever they hold, in order.
  const std::vector<std::filesystem::path>& files() const { return all_files_; }

 private:
  std::filesystem::path directory_;
  std::vector<std::filesystem::path> all_files_;
  std::map<TableId, std::size_t> files_;
};

}  // namespace leaper::tb
