#include "tablebase/index/catalog.hpp"

#include <map>
#include <set>

namespace leaper::tb {

Catalog::Catalog(const Rules& rules, int max_pieces)
    : rules_(rules), max_pieces_(max_pieces), entry_index_(std::size_t{1} << kPieceCount) {
  for (int pieces = kMinPieces; pieces <= max_pieces; ++pieces) add_tables_with(pieces);
}

void Catalog::add_tables_with(int pieces) {
  std::map<Signature, int> known;
  std::vector<std::pair<Material, Classification>> classified;
  for (const Material material : materials_with(pieces)) {
    const auto& [lineup, signature] =
        classified.emplace_back(material, classify(rules_, material)).second;
    // A flipped material has a twin with the colours exchanged, which is not flipped.
    if (!lineup.flipped && known.try_emplace(signature, tables_.size()).second) {
      tables_.push_back({material, lineup, signature, id_of(signature), Layout(lineup)});
    }
  }
  for (const auto& [material, classification] : classified) {
    entry_index_[material.key()] = static_cast<std::uint16_t>(entries_.size());
    entries_.push_back({classification.lineup, known.at(classification.signature)});
  }
}

std::vector<int> Catalog::dependencies(int table) const {
  std::set<int> found;
  for (const Material rest : materials_after_capture(tables_[table].material)) {
    found.insert(entry(rest).table);
  }
  return {found.begin(), found.end()};
}

std::vector<int> Catalog::closure(int table) const {
  std::set<int> found = {table};
  for (const int dependency : dependencies(table)) {
    for (const int smaller : closure(dependency)) found.insert(smaller);
  }
  return {found.begin(), found.end()};
}

}  // namespace leaper::tb
