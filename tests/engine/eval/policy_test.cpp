#include <hwy/targets.h>

#include "engine/board/notation.hpp"
#include "engine/eval/policy/predictor.hpp"
#include "engine/support/random.hpp"
#include "engine/system/file_format.hpp"
#include "tests/engine/random_positions.hpp"
#include "tests/support/catch.hpp"

namespace leaper::policy {
namespace {

using network::SeenPiece;
using testing::containing;

std::shared_ptr<Policy> random_policy(int spread) {
  Random random(1);
  auto made = std::make_shared<Policy>();
  for (std::int8_t& weight : std::span(made->weights).subspan(kUnits)) {
    weight = static_cast<std::int8_t>(random.between(-spread, spread));
  }
  return made;
}

Relation plain_relation(const Rules& rules, Piece own, Piece other) {
  if (color_of(own) == color_of(other)) return Relation::ally;
  const Square ground = make_square(3, 4);
  const bool takes = rules.captures(own, ground, animal_of(other), ground);
  const bool is_taken = rules.captures(other, ground, animal_of(own), ground);
  if (takes && is_taken) return Relation::equal;
  return takes ? Relation::prey : Relation::predator;
}

/// The logit of a step by (files, ranks), straight from the layout in docs/training.md.
int plain_logit(const Policy& policy, const Rules& rules, const Position& position, Piece own,
                int files, int ranks) {
  const Color us = color_of(own);
  const auto from_behind = [&](Piece piece) {
    return network::seen_by(us, rules, piece, position.square_of(piece));
  };
  const bool in_mirror = file_of(from_behind(own).square) > 3;
  const auto seen = [&](Piece piece) {
    return in_mirror ? from_behind(piece).in_mirror() : from_behind(piece);
  };
  const SeenPiece self = seen(own);
  std::vector<int> rows = {1387 + self.input()};
  for (const Square square : squares_in(position.occupied())) {
    const Piece piece = *position.piece_on(square);
    const SeenPiece other = seen(piece);
    const int pair = 16 * index_of(family_of(self.kind)) + 4 * index_of(family_of(other.kind)) +
                     index_of(plain_relation(rules, own, piece));
    rows.push_back(1 + other.input());
    rows.push_back(4852 + 221 * pair + 13 * (rank_of(other.square) - rank_of(self.square) + 8) +
                   file_of(other.square) - file_of(self.square) + 6);
  }
  const int north = us == Color::white ? ranks : -ranks;
  const int east = (us == Color::white) != in_mirror ? files : -files;
  const int output = 2080 + 4 * self.input() + (north != 0 ? 1 + north : 2 + east);
  int logit = 0;
  for (int unit = 0; unit < kUnits; ++unit) {
    int sum = 0;
    for (const int row : rows) sum += policy.weights[row * kUnits + unit];
    logit += std::max(sum, 0) * policy.weights[output * kUnits + unit];
  }
  return std::clamp(logit >> 4, -kLargestLogit, kLargestLogit);
}

void check_against_definition(const std::shared_ptr<const Policy>& policy) {
  constexpr std::array<std::array<int, 2>, kDirections> kSteps = {
      {{0, -1}, {-1, 0}, {0, 1}, {1, 0}}};
  testing::RandomPositions random(2);
  for (int trial = 0; trial < 40; ++trial) {
    const Rules rules = random.rules();
    const Position position = random.position(2 + random.below(15));
    CAPTURE(to_fen(position));
    Logits expected{};
    for (const Animal animal : animals_in(position.animals(position.side_to_move()))) {
      for (int direction = 0; direction < kDirections; ++direction) {
        const auto [files, ranks] = kSteps[direction];
        expected[index_of(animal) * kDirections + direction] = static_cast<std::int16_t>(
            plain_logit(*policy, rules, position, make_piece(position.side_to_move(), animal),
                        files, ranks));
      }
    }
    Logits found{};
    Predictor(rules, policy).predict(position, found);
    REQUIRE(found == expected);
  }
}

TEST_CASE("the policy computes what its definition says, with every instruction set") {
  const auto policy = random_policy(GENERATE(20, INT8_MAX));
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check_against_definition(policy);
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("the built-in policy steps into an unguarded trap, and not up to a stronger animal") {
  const auto cat_prefers_north = [](std::string_view fen) {
    Logits logits{};
    Predictor(Rules(), built_in()).predict(parse_fen(fen).position, logits);
    const auto cat = std::span(logits).subspan(index_of(Animal::cat) * kDirections);
    return cat[2] > cat[0];
  };
  CHECK(cat_prefers_north("l5t/7/3C3/7/7/7/7/7/T5L w"));
  CHECK_FALSE(cat_prefers_north("l5t/7/3e3/7/3C3/7/7/7/T5L w"));
}

TEST_CASE("a policy file of version 1 opens, with the values that it had") {
  const auto sample = std::make_shared<Policy>(load("tests/engine/eval/samples/version1.lpn"));
  Logits logits{};
  Predictor(Rules(), sample).predict(parse_fen(kStartFen).position, logits);
  CHECK(std::ranges::equal(std::span(logits).first(4), std::array{-480, -142, 280, 11}));
}

TEST_CASE("a policy survives being written and read, and a bad file is refused with the cause") {
  const auto policy = random_policy(INT8_MAX);
  const std::string good = encode(*policy);
  CHECK(decode(good) == *policy);

  const std::string body = good.substr(12, good.size() - 20);
  const auto sealed = [](const std::string& bytes, unsigned version = 1) {
    return FileFormat{"LEAPMOVE", version, ""}.sealed(bytes);
  };
  CHECK_THROWS_WITH(decode(good.substr(0, good.size() - 1)), containing("checksum"));
  CHECK_THROWS_WITH(decode(sealed(body, 2)), containing("version 2"));
  CHECK_THROWS_WITH(decode(sealed(body + "x")), containing("too long"));
  CHECK_THROWS_WITH(decode(sealed(body.substr(0, 99))), containing("past the end"));
  CHECK_THROWS_WITH(decode(sealed("x" + body.substr(1))), containing("first row"));
  CHECK_THROWS_WITH(load("tests/engine/eval/samples/version1.lnn"),
                    containing("version1.lnn: it is not a Leaper policy"));
}

}  // namespace
}  // namespace leaper::policy
