#pragma once

// Checks tables through the engine's ordinary move generator: each value must follow from those of
// the position's children. Where that holds for every position, the values are right.

#include <functional>
#include <map>
#include <span>

#include "tablebase/study/table_values.hpp"

namespace leaper::tb {

struct VerifyOptions {
  bool full = false;            ///< Every position, also beyond kBuiltInPieces.
  std::uint64_t sample = 1000;  ///< Otherwise this many of each table.
  std::uint64_t seed = 0;
  int threads = 1;
};

struct Verdict {
  enum class Kind : std::uint8_t {
    complete,  ///< Every position follows from its children.
    sampled,
    bad,
    skipped,  ///< Its checksums hold, but a table that it leads to is bad.
  };

  Kind kind = Kind::bad;
  std::string name;  ///< A file's path, or such as "built-in RvC".
  std::uint64_t positions = 0;
  std::optional<FileProblem> problem;
};

/// Checks each table at most once, however often it is asked for.
class Verifier {
 public:
  /// `report` is called from one thread at a time.
  Verifier(std::filesystem::path directory, VerifyOptions options,
           std::function<void(const Verdict&)> report);

  /// The tables must be in order, with all that they lead to. One that has no file is bad, unless
  /// it is built in: then that is checked instead.
  void verify(const Collection& collection, std::span<const int> tables);

  /// Every table file there is, under the rules that it was solved for, with all that they lead to.
  void verify_folder();

 private:
  Verdict verify_table(const Collection& collection, int index, int threads) const;

  std::filesystem::path directory_;
  VerifyOptions options_;
  std::function<void(const Verdict&)> report_;
  std::map<TableId, Verdict::Kind> verdicts_;
};

}  // namespace leaper::tb
