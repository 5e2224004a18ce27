#include <map>

#include "engine/board/game.hpp"
#include "engine/board/rule_choice.hpp"
#include "engine/support/bytes.hpp"
#include "tablebase/proof/certificate/checker.hpp"
#include "tablebase/proof/prover.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::proof {
namespace {

using testing::containing;

constexpr std::string_view kWonFen = "7/5E1/4r2/7/7/7/3L3/1l5/5R1 w - - 0 1";
constexpr std::string_view kDrawnFen = "7/7/5r1/7/7/7/6C/7/7 b";

const tb::Prober& built_in_tables() {
  static const auto tables = tb::Library().open(Rules(), {});
  return *tables;
}

Certificate certificate_for(std::string_view fen, int table_pieces) {
  const ProofRequest request{.megabytes = 16, .table_pieces = table_pieces};
  return prove(Rules(), parse_fen(fen).position, built_in_tables(), request).certificate.value();
}

std::string fault_in(const Certificate& certificate) {
  return find_fault(certificate, Rules(), built_in_tables()).value_or("none");
}

TEST_CASE("what is proved from the smaller tables is what the larger ones hold", "[one-thread]") {
  testing::RandomPositions random(60);
  const Rules rules = GENERATE_REF(Rules(), random.rules());
  const auto tables = tb::Library().open(rules, {});
  std::map<Wdl, int> wanted = {{Wdl::win, 40}, {Wdl::loss, 40}, {Wdl::draw, 10}};
  std::map<Wdl, int> proved;
  for (int left = 90; left > 0;) {
    const Position position = random.position(3);
    const Wdl truth = tables->probe_wdl(position, tb::kNoDeadline).value();
    if (wanted[truth] == 0) continue;
    --wanted[truth];
    --left;

    CAPTURE(to_string(rules), to_fen(position));
    const ProofResult result =
        prove(rules, position, *tables, {.nodes = 100'000, .megabytes = 8, .table_pieces = 2});
    if (!result.certificate) continue;
    ++proved[truth];
    REQUIRE(result.certificate->value == truth);
    CHECK(decode(encode(*result.certificate)) == *result.certificate);

    Game game(rules, {position});
    for (const Move move : result.line) game.play(move);
    const Wdl reached = tables->probe_wdl(game.position(), tb::kNoDeadline).value();
    CHECK((result.line.size() % 2 == 0 ? reached : -reached) == truth);
    if (truth != Wdl::draw) CHECK(game.legal_moves().empty());
  }
  CHECK(proved[Wdl::win] > 30);
  CHECK(proved[Wdl::loss] > 30);
  CHECK(proved[Wdl::draw] > 0);
}

TEST_CASE("a proof that meets a limit has no verdict", "[one-thread]") {
  const Position start = parse_fen(kStartFen).position;
  std::stop_source stop;
  stop.request_stop();
  CHECK_FALSE(prove(Rules(), start, built_in_tables(), {.nodes = 50'000}).certificate);
  CHECK_FALSE(prove(Rules(), start, built_in_tables(), {.deadline = tb::kNoWaiting}).certificate);
  CHECK_FALSE(prove(Rules(), start, built_in_tables(), {.stop = stop.get_token()}).certificate);
  CHECK(prove(Rules(), start, built_in_tables(), {.nodes = 2'000'000, .megabytes = 2})
            .ran_out_of_memory);
}

TEST_CASE("two threads prove what one does") {
  const auto value_of = [](std::string_view fen, int table_pieces) {
    const ProofRequest request{.megabytes = 16, .table_pieces = table_pieces, .threads = 2};
    return prove(Rules(), parse_fen(fen).position, built_in_tables(), request)
        .certificate.value()
        .value;
  };
  CHECK(value_of(kWonFen, 3) == Wdl::win);
  CHECK(value_of(kDrawnFen, 0) == Wdl::draw);
}

TEST_CASE("the checker names what is wrong with a win") {
  Certificate certificate = certificate_for(kWonFen, 3);
  Strategy& steps = certificate.strategies[index_of(Color::white)];
  REQUIRE(fault_in(certificate) == "none");

  SECTION("a changed move") {
    steps.back().to = steps.back().from;
    CHECK_THAT(fault_in(certificate), containing("is illegal"));
  }
  SECTION("a dropped branch") {
    for (std::size_t i = 0; i < steps.size(); i += 1 + steps.size() / 20) {
      Certificate pruned = certificate;
      std::erase(pruned.strategies[index_of(Color::white)], steps[i]);
      CHECK_THAT(fault_in(pruned), containing("a branch has no move"));
    }
  }
  SECTION("another value") {
    certificate.value = GENERATE(Wdl::loss, Wdl::draw);
    CHECK_THAT(fault_in(certificate), containing("black's strategy"));
  }
  SECTION("other rules") {
    certificate.switches = switches_of(Preset::common);
    CHECK_THAT(fault_in(certificate), containing("for the rules common, not leiden"));
  }
  SECTION("a missing table") {
    certificate.table_pieces = 5;
    steps.clear();
    CHECK_THAT(fault_in(certificate), containing("`leaper tb generate --material RLEvRL`"));
  }
}

TEST_CASE("a draw's strategy goes round in cycles, and so proves no win") {
  Certificate certificate = certificate_for(kDrawnFen, 0);
  REQUIRE(certificate.value == Wdl::draw);
  certificate.value = GENERATE(Wdl::win, Wdl::loss);
  CHECK_THAT(fault_in(certificate), containing("cycle"));
}

TEST_CASE("no change to a step makes a false value pass") {
  testing::RandomPositions random(61);
  const Certificate sound = certificate_for(kDrawnFen, 0);
  int refused = 0;
  for (int trial = 0; trial < 60; ++trial) {
    Certificate changed = sound;
    const Color side = kColors[random.below(2)];
    Strategy& steps = changed.strategies[index_of(side)];
    Step& step = steps[random.below(static_cast<int>(steps.size()))];
    const Position position = position_of(step.squares, side);
    const MoveList moves = legal_moves(Rules(), position);
    const Move move = moves[random.below(moves.size())];
    step.from = move.from();
    step.to = move.to();
    if (built_in_tables().probe_wdl(position.after(move), tb::kNoDeadline) != Wdl::win) continue;
    CHECK(fault_in(changed) != "none");
    ++refused;
  }
  CHECK(refused > 5);
}

TEST_CASE("a certificate of version 1 opens whole, and no damaged copy of it does") {
  const std::string file = testing::read_file("tests/tablebase/proof/samples/version1.proof");
  const Certificate certificate = decode(file);
  CHECK(to_fen(certificate.root) == kWonFen);
  CHECK(fault_in(certificate) == "none");
  CHECK(encode(certificate) == file);
  for (std::size_t i = 0; i < file.size(); i += 7) {
    CHECK_THROWS_AS(decode(std::string(file).replace(i, 1, 1, static_cast<char>(~file[i]))),
                    Malformed);
    CHECK_THROWS_AS(decode(file.substr(0, i)), Malformed);
  }
}

TEST_CASE("prove writes a certificate that proof check accepts") {
  const testing::TemporaryDirectory folder;
  const std::string file = folder / "won.proof";
  const testing::Finished session = testing::run_leaper(
      {}, "prove nodes 1000 certificate " + file + "\nprove depth 3\nposition fen " +
              std::string(kWonFen) + "\nprove certificate " + file + "\n");
  CHECK_THAT(session.out, containing("prove unknown nodes "));
  CHECK_THAT(session.out, containing("error: prove takes nodes, movetime and certificate"));
  CHECK_THAT(testing::lines_of(session.out).back(), containing("prove win nodes "));

  const testing::Finished check = testing::run_leaper({"proof", "check", file});
  CHECK(check.status == 0);
  CHECK(check.out == "proof win " + std::string(kWonFen) + "\n");
  const testing::Finished other = testing::run_leaper({"proof", "check", file, "--rules=common"});
  CHECK(other.status == 1);
  CHECK_THAT(other.err, containing("for the rules leiden"));
}

TEST_CASE("a proof takes the place of a large hash table, and leaves a small one", "[one-thread]") {
  const auto [megabytes, is_kept] = GENERATE(table<int, bool>({{16, true}, {257, false}}));
  const testing::Finished session = testing::run_leaper(
      {"--option", "Hash=" + std::to_string(megabytes)}, "go depth 6\nprove nodes 1\ngo depth 6\n");
  std::vector<std::string> nodes;
  for (const std::string& line : testing::lines_of(session.out)) {
    if (!line.starts_with("info depth 6 ")) continue;
    const std::size_t start = line.find(" nodes ");
    nodes.push_back(line.substr(start, line.find(" nps ") - start));
  }
  REQUIRE(nodes.size() == 2);
  CHECK((nodes[0] != nodes[1]) == is_kept);
}

TEST_CASE("stop ends a proof") {
  const testing::Finished session = testing::run_leaper({}, "prove\nstop\n");
  CHECK(testing::lines_of(session.out).back() == "stopped prove");
}

}  // namespace
}  // namespace leaper::proof
