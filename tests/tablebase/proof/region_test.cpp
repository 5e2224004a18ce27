// Confinement and the checker of its regions, against the plain move generator and the tables.

#include <algorithm>
#include <map>

#include "engine/board/den_threats.hpp"
#include "engine/board/rule_choice.hpp"
#include "tablebase/proof/certificate/checker.hpp"
#include "tablebase/proof/certificate/region_checker.hpp"
#include "tablebase/proof/confined_game.hpp"
#include "tablebase/proof/confined_search.hpp"
#include "tablebase/proof/line.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace leaper::proof {
namespace {

using testing::containing;

/// White defends. Black is to move, and too late to stop it entering the den.
struct Confined {
  Confined(std::string_view fen, const Rules& chosen, std::size_t formations, int threads = 1)
      : rules(chosen), tables(tb::Library().open(rules, {})), root(parse_fen(fen).position) {
    const ProofRequest request{.nodes = 20'000, .table_pieces = 0, .threads = threads};
    Context context = context_for(rules, *tables, request);
    ConfinedGame game(rules, root, Color::white,
                      FormationRanking(context, root, Color::white).best(formations));
    REQUIRE(game.solve(request));
    region = game.region();
  }

  /// In one of the formations. An attacker is sometimes captured, and often next to a defender.
  Position random_position(testing::RandomPositions& random) const {
    const int formation = random.below(static_cast<int>(region.formations.size()));
    Position position = position_of(region.formations[formation], Color::white);
    position.set_side_to_move(Color::black);
    for (const Animal animal : animals_in(region.attackers)) {
      const Piece piece = make_piece(Color::black, animal);
      const Bitboard near = random.below(4) == 0 ? neighbours(position.occupied()) : kWholeBoard;
      for (int tries = 0; tries < 20 && position.square_of(piece) == Square::none; ++tries) {
        const Square square = kSquares[random.below(kSquareCount)];
        if (contains(habitat_of(piece) & near & ~kDens & ~position.occupied(), square)) {
          position.put(piece, square);
        }
      }
    }
    return is_decided(position) ? random_position(random) : position;
  }

  std::vector<Move> unanswered_moves(const Position& position) const {
    std::vector<Move> moves;
    for (const Move move : legal_moves(rules, position)) {
      const Position next = position.after(move);
      const auto answers = [&](Move reply) {
        return reply.to() == den_of(Color::black) || region.holds(next.after(reply));
      };
      if (std::ranges::none_of(legal_moves(rules, next), answers)) moves.push_back(move);
    }
    return moves;
  }

  Rules rules;
  std::shared_ptr<const tb::Prober> tables;
  Position root;
  Region region;
};

void add(const Position& position, Region& region) {
  std::size_t row = 0;
  int nth = 0;
  Bitboard column = 0;
  for (const Animal animal : animals_in(region.attackers)) {
    const Square square = position.square_of(Color::black, animal);
    if (nth == 0) column = bit(square);
    if (nth > 0) row = Region::moved(row, nth, square);
    ++nth;
  }
  const std::size_t formation = region.find(formation_of(position, Color::white)).value();
  region.rows[formation * region.rows_per_formation() + row] |= column;
}

std::string fault_in(const Region& region, const Confined& game) {
  try {
    check_region(region, game.rules, game.root, Color::white, {}, 1);
    return "none";
  } catch (const Malformed& fault) {
    return fault.what();
  }
}

/// A root and a number of formations. Between them a rat, a walker and a leaper play every part.
auto any_cast() {
  return Catch::Generators::table<std::string_view, std::size_t>(
      {{"2L4/7/7/7/R6/7/7/7/6l b", 4000},
       {"2R4/7/7/7/L6/7/7/7/r5t b", 4000},
       {"2R4/7/7/7/E6/7/7/7/t5l b", 4000},
       {"2L4/7/7/7/7/7/7/7/rl4e b", 60},
       {"2R4/7/7/7/7/7/7/7/rd4l b", 70},
       {"2E4/7/7/7/7/7/7/7/rc3dl b", 12}});
}

TEST_CASE("a region has exactly the positions in which every move has an answer", "[one-thread]") {
  const auto [fen, formations] = GENERATE(any_cast());
  testing::RandomPositions random(GENERATE(70, 71, 72));
  const Confined game(fen, random.rules(), formations);
  CAPTURE(to_string(game.rules));
  int held = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    const Position position = game.random_position(random);
    const bool is_held = game.region.holds(position);
    if (is_held != game.unanswered_moves(position).empty()) FAIL(to_fen(position));
    held += int{is_held};
  }
  CHECK(held > 100);
  CHECK(held < 9'900);
  CHECK(fault_in(game.region, game) == "none");
}

TEST_CASE("the checker finds the one move that has no answer, of whatever kind", "[.slow]") {
  const auto [fen, formations] = GENERATE(any_cast());
  testing::RandomPositions random(GENERATE(73, 74));
  const Confined game(fen, random.rules(), formations);
  std::map<std::tuple<Piece, bool, bool, bool>, int> kinds;
  for (int trial = 0; trial < 50'000; ++trial) {
    const Position position = game.random_position(random);
    const std::vector<Move> moves = game.unanswered_moves(position);
    if (moves.size() != 1) continue;
    const Move move = moves[0];
    const bool leaps = leapt_over(move.from(), move.to()) != 0;
    if (++kinds[{move.piece(), position.is_capture(move), leaps, can_enter_den(position)}] > 2)
      continue;
    Region larger = game.region;
    add(position, larger);
    CHECK_THAT(fault_in(larger, game), containing("a move has no answer: " + to_fen(position)));
  }
  CHECK(kinds.size() >= 4);
}

TEST_CASE("two threads find the region that one does") {
  constexpr std::string_view kFen = "2R4/7/7/7/L6/7/7/7/r5t b";
  CHECK((Confined(kFen, Rules(), 500, 2).region == Confined(kFen, Rules(), 500, 1).region));
}

TEST_CASE("confinement shows a side safe exactly where the tables do, once it has every formation",
          "[one-thread]") {
  testing::RandomPositions random(62);
  const Rules rules = GENERATE_REF(Rules(), random.rules(), random.rules());
  const auto tables = tb::Library().open(rules, {});
  const ProofRequest request{.nodes = 0, .table_pieces = 2};
  std::map<Wdl, int> wanted = {{Wdl::win, 2}, {Wdl::loss, 2}, {Wdl::draw, 4}};
  for (int left = 8; left > 0;) {
    const Position position = random.position(3);
    const Wdl truth = tables->probe_wdl(position, tb::kNoDeadline).value();
    Context context = context_for(rules, *tables, request);
    if (wanted[truth] == 0 || context.leaf_value(position)) continue;
    --wanted[truth];
    --left;

    CAPTURE(to_string(rules), to_fen(position));
    Certificate certificate{rules.switches(), position, Wdl::draw};
    for (const Color side : kColors) {
      ConfinedSearch search(context, position, side);
      std::optional<Region>& region = certificate.regions[index_of(side)];
      while (!region && search.can_go_on(1 << 28)) region = search.search(1 << 28);
      CHECK(region.has_value() ==
            ((side == position.side_to_move() ? truth : -truth) != Wdl::loss));
    }
    REQUIRE(find_fault(certificate, rules, *tables).has_value() == (truth != Wdl::draw));
    if (truth != Wdl::draw) continue;
    const Move move = line_of(certificate, *tables).at(0);
    CHECK(tables->probe_wdl(position.after(move), tb::kNoDeadline) == Wdl::draw);
  }
}

TEST_CASE("a certificate with regions opens whole, and the checker names what is wrong with one") {
  const std::string file = testing::read_file("tests/tablebase/proof/samples/regions1.proof");
  Certificate certificate = decode(file);
  const auto tables = tb::Library().open(Rules(), {});
  const auto fault = [&] { return find_fault(certificate, Rules(), *tables).value_or("none"); };
  Region& region = certificate.regions[index_of(Color::white)].value();
  REQUIRE(fault() == "none");
  CHECK(encode(certificate) == file);

  SECTION("a formation that is emptied") {
    const std::size_t root = region.find(formation_of(certificate.root, Color::white)).value();
    for (std::size_t row = 0; row < region.rows.size(); ++row) {
      if (row / region.rows_per_formation() != root) region.rows[row] = 0;
    }
    CHECK_THAT(fault(), containing("in white's region, a move has no answer"));
  }
  SECTION("another root") {
    certificate.root = parse_fen("7/7/7/7/7/7/6C/3r3/7 b").position;
    CHECK_THAT(fault(), containing("the root is left out"));
  }
  SECTION("a win") {
    certificate.value = GENERATE(Wdl::win, Wdl::loss);
    CHECK_THAT(fault(), containing("a branch has no move"));
  }
  SECTION("two pieces on a square") {
    region.rows[index_of(region.formations[0][index_of(Animal::cat)])] = 1;
    CHECK_THAT(fault(), containing("impossible"));
  }
  SECTION("formations out of order") {
    std::swap(region.formations[0], region.formations[1]);
    CHECK_THROWS_WITH(decode(encode(certificate)), containing("out of order"));
  }
  SECTION("too many attackers") {
    region.attackers = UINT8_MAX;
    CHECK_THROWS_WITH(decode(encode(certificate)), containing("too many attackers"));
  }
}

}  // namespace
}  // namespace leaper::proof
