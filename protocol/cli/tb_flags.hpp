#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "protocol/cli/subcommand.hpp"
#include "tablebase/index/catalog.hpp"

namespace leaper {

/// The flags that say which tables, and where.
struct TableFlags {
  std::optional<int> pieces;
  std::optional<tb::Material> material;
  std::string folder;

  Flag& declare_pieces(Flags& flags, std::string help);
  Flag& declare_material(Flags& flags, std::string help);
  void declare_folder(Flags& flags);

  /// The pieces that either flag stands for, if one was given. Throws UsageError if both were.
  std::optional<int> piece_count() const;

  /// The material's table and all that it leads to, or else the whole catalog.
  std::vector<int> with_dependencies(const tb::Catalog& catalog) const;

  /// From `--dir`, the option TablebasePath, or the default.
  std::filesystem::path directory(const SharedFlags& shared) const;
};

/// Declares `--threads`, with all the cores as its default.
void declare_threads(Flags& flags, int& threads);

/// Writes results. Throws std::system_error if nobody takes them.
void print_results(std::string_view text);

/// Progress on stderr: one line, rewritten in place, at a terminal, and otherwise one now and then.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { clear(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(const std::string& text);
  void clear();

 private:
  bool at_terminal_;
  bool showing_ = false;
  std::chrono::steady_clock::time_point next_time_;
};

}  // namespace leaper
