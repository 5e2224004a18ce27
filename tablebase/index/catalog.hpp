#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tablebase/index/layout.hpp"

namespace leaper::tb {

/// One distinct table.
struct TableSpec {
  Material material;  ///< The first of its materials that is not flipped, which names it.
  Lineup lineup;      ///< Of that material.
  Signature signature;
  TableId id{};
  Layout layout;

  int piece_count() const { return lineup.count; }
};

/// Which table serves each material under one set of rules.
class Catalog {
 public:
  struct Entry {
    Lineup lineup;
    int table = 0;  ///< An index into tables(). It does not depend on max_pieces().
  };

  Catalog(const Rules& rules, int max_pieces);

  const Rules& rules() const { return rules_; }
  int max_pieces() const { return max_pieces_; }

  /// Those with fewer pieces come first.
  std::span<const TableSpec> tables() const { return tables_; }

  /// Both sides must have a piece, and together no more than max_pieces().
  const Entry& entry(Material material) const { return entries_[entry_index_[material.key()]]; }
  const TableSpec& table(Material material) const { return tables_[entry(material).table]; }

  /// The tables that one capture leads to, in order.
  std::vector<int> dependencies(int table) const;

  /// A table and all that any number of captures lead to, in order.
  std::vector<int> closure(int table) const;

 private:
  void add_tables_with(int pieces);

  Rules rules_;
  int max_pieces_;
  std::vector<TableSpec> tables_;
  std::vector<Entry> entries_;
  std::vector<std::uint16_t> entry_index_;
};

}  // namespace leaper::tb
