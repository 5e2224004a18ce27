#include "engine/search/transposition_table.hpp"

#include "tests/support/catch.hpp"

namespace leaper {
namespace {

constexpr Key kKey = split_mix(1);

TEST_CASE("an entry comes back whole, and only for its whole key") {
  TranspositionTable hash(1);
  hash.start_search();
  const Move move(make_piece(Color::black, Animal::lion), make_square(0, 8), make_square(0, 7));
  hash.store(kKey, move, Score(-123), Bound::upper, 17, 4);
  const auto entry = hash.probe(kKey);
  CHECK(entry.move() == move);
  CHECK(entry.score(9) == Score(-123));
  CHECK(entry.depth() == 17);
  CHECK(entry.bound() == Bound::upper);
  for (int i = 0; i < 64; ++i) CHECK(hash.probe(kKey ^ Key{1} << i).bound() == Bound::none);
}

TEST_CASE("a mate is stored as seen from its node") {
  TranspositionTable hash(1);
  hash.store(kKey, {}, Score::win_in(9), Bound::exact, 1, 4);
  CHECK(hash.probe(kKey).score(2) == Score::win_in(7));
  hash.store(kKey, {}, Score::loss_in(8), Bound::exact, 1, 4);
  CHECK(hash.probe(kKey).score(6) == Score::loss_in(10));
}

TEST_CASE("a deep entry outlasts shallow ones, until the next search") {
  TranspositionTable hash(1);
  hash.store(kKey, {}, Score(), Bound::exact, 20, 0);
  for (Key neighbour = 1; neighbour < 9; ++neighbour) {
    hash.store(kKey ^ neighbour, {}, Score(), Bound::exact, 3, 0);
  }
  CHECK(hash.probe(kKey).depth() == 20);
  hash.start_search();
  hash.store(kKey ^ 9, {}, Score(), Bound::exact, 3, 0);
  CHECK(hash.probe(kKey).bound() == Bound::none);
}

}  // namespace
}  // namespace leaper
