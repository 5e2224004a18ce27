#include <algorithm>
#include <cstdlib>

#include "engine/board/movegen.hpp"
#include "engine/board/outcome.hpp"
#include "tablebase/probe/built_in.hpp"
#include "tablebase/probe/prober.hpp"

namespace leaper::tb {

struct Library::Shared {
  explicit Shared(LibraryLimits limits) : built_in(limits.built_in_sets) {}

  BuiltInPool built_in;
};

namespace {

class LibraryProber final : public Prober {
 public:
  LibraryProber(std::shared_ptr<Library::Shared> shared, const Rules& rules)
      : shared_(std::move(shared)), rules_(rules), built_in_(shared_->built_in.slot_for(rules)) {}

  bool prepare(Deadline deadline) const override {
    return shared_->built_in.fill(built_in_, deadline);
  }

  int max_pieces() const override { return kBuiltInPieces; }

  std::optional<Wdl> probe_wdl(const Position& position, Deadline deadline) const override {
    const std::optional<EndgameValue> value = probe_value(position, deadline);
    return value ? std::optional(value->wdl) : std::nullopt;
  }

  std::optional<EndgameValue> probe_value(const Position& position,
                                          Deadline deadline) const override {
    if (is_decided(position)) return final_value(position);
    if (position.piece_count() <= kBuiltInPieces) return built_in_value(position, deadline);
    return final_value(position);
  }

  PositionReport probe_moves(const Position& position, Deadline deadline) const override {
    PositionReport report{probe_value(position, deadline), {}};
    for (const Move move : legal_moves(rules_, position)) {
      const std::optional<EndgameValue> next = probe_value(position.after(move), deadline);
      report.moves.push_back({move, next ? std::optional(next->one_ply_earlier()) : std::nullopt});
    }
    std::ranges::stable_sort(report.moves, [](const MoveValue& a, const MoveValue& b) {
      return a.value && (!b.value || a.value->is_better_than(*b.value));
    });
    return report;
  }

  std::vector<FileProblem> problems(std::size_t /*skip*/) const override { return {}; }

 private:
  /// Nothing unless the game is over.
  std::optional<EndgameValue> final_value(const Position& position) const {
    const std::optional<Outcome> outcome = board_outcome(rules_, position);
    if (!outcome) return std::nullopt;
    if (!outcome->winner) return EndgameValue{};
    return EndgameValue{*outcome->winner == position.side_to_move() ? Wdl::win : Wdl::loss, 0};
  }

  std::optional<EndgameValue> built_in_value(const Position& position, Deadline deadline) const {
    std::optional<EndgameValue> value = built_in_->value_of(position);
    // Other rules may take the tables' place between filling and reading.
    while (!value && shared_->built_in.fill(built_in_, deadline)) {
      value = built_in_->value_of(position);
      if (has_passed(deadline)) break;
    }
    return value;
  }

  std::shared_ptr<Library::Shared> shared_;
  Rules rules_;
  std::shared_ptr<BuiltInSlot> built_in_;
};

}  // namespace

Library::Library(LibraryLimits limits) : shared_(std::make_shared<Shared>(limits)) {}

std::shared_ptr<const Prober> Library::open(const Rules& rules,
                                            const std::filesystem::path& /*directory*/) {
  return std::make_shared<LibraryProber>(shared_, rules);
}

std::filesystem::path default_directory() {
  // The XDG specification has a relative or empty path ignored.
  const auto absolute_path_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr && *value == '/' ? value : "");
  };
  if (const auto data = absolute_path_in("XDG_DATA_HOME"); !data.empty()) {
    return data / "leaper/tables";
  }
  const auto home = absolute_path_in("HOME");
  return home.empty() ? home : home / ".local/share/leaper/tables";
}

}  // namespace leaper::tb
