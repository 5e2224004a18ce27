// Making, storing and reading self-play games.

#include <set>

#include "engine/board/notation.hpp"
#include "engine/support/bytes.hpp"
#include "engine/training/game_file.hpp"
#include "engine/training/generate.hpp"
#include "engine/training/self_play.hpp"
#include "engine/training/start_position.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::training {
namespace {

constexpr std::string_view kSampleGames = "tests/engine/training/samples/version1.games";

std::vector<Batch> batches_in(std::string_view bytes) {
  std::vector<Batch> batches;
  read_batches(bytes, [&](const Batch& batch) { batches.push_back(batch); });
  return batches;
}

TEST_CASE("random starts are valid, undecided and varied") {
  Random random(1);
  std::set<std::string> fens;
  std::set<int> piece_counts;
  for (int trial = 0; trial < 1000; ++trial) {
    const Rules rules{SwitchValues(random.next())};
    const Position start = random_start(rules, random);
    REQUIRE(parse_fen(to_fen(start)).position == start);
    REQUIRE_FALSE(board_outcome(rules, start));
    fens.insert(to_fen(start));
    piece_counts.insert(start.piece_count());
  }
  CHECK(fens.size() > 990);
  CHECK(piece_counts.contains(4));
  CHECK(piece_counts.contains(16));
}

TEST_CASE("a game's result is for the side that moved first") {
  Engine engine;
  Random random(2);
  const Contestant player{engine, self_play_request({}, 500)};
  const auto played_from = [&](std::string_view fen) {
    return play_game(Rules(), parse_fen(fen).position, {player, player}, {}, random);
  };
  const ScoredGame won = played_from("7/7/3C3/7/7/7/7/7/e6 w");
  CHECK(won.result == Wdl::win);
  REQUIRE(won.moves.size() == 3);
  CHECK(won.moves[1].score.is_loss());
  CHECK(played_from("7/7/3C3/7/7/7/e6/7/7 b").result == Wdl::loss);
}

TEST_CASE("short games keep to their length, and claim no result that they did not reach") {
  const testing::TemporaryDirectory folder;
  GenerateSettings settings{.file = folder / "games", .games = 50, .nodes = 50, .plies = 4};
  generate(settings);
  const std::vector<Batch> batches = batches_in(testing::read_file(settings.file));
  int cut_short = 0;
  std::set<Key> starts;
  for (const ScoredGame& game : batches.at(0).games) {
    starts.insert(game.start.key());
    if (game.result != Wdl::draw) continue;  // A mate keeps its whole line.
    REQUIRE(game.moves.size() <= 4);
    cut_short += int{game.moves.size() == 4 && game.moves.back().is_random};
  }
  CHECK(cut_short > 40);
  CHECK(starts.size() > 45);
  settings.plies = 0;
  CHECK(generate(settings).games_resumed == 0);
}

TEST_CASE("a game that is played out is drawn only by the rules") {
  Engine engine;
  Random random(3);
  const Contestant player{engine, self_play_request({}, 50)};
  const Position start = parse_fen(kStartFen).position;
  const auto ends_by_rule = [&](bool plays_out) {
    Game game(Rules(), {start});
    const ScoredGame record =
        play_game(Rules(), start, {player, player}, {.plays_out = plays_out}, random);
    for (const ScoredMove& played : record.moves) game.play(played.move);
    return record.result != Wdl::draw || game.outcome().has_value();
  };
  int cut_short = 0;
  for (int game = 0; game < 8; ++game) {
    CHECK(ends_by_rule(true));
    cut_short += int{!ends_by_rule(false)};
  }
  CHECK(cut_short > 0);
}

TEST_CASE("a stopped run resumes to the games of an unbroken one, on any number of threads") {
  const testing::TemporaryDirectory folder;
  GenerateSettings settings{.file = folder / "whole", .games = 150, .nodes = 1};
  settings.search.evaluation.uses_network = false;
  const GenerateProgress whole = generate(settings);
  const std::string bytes = testing::read_file(settings.file);
  CHECK(whole.games == 150);

  settings.file = folder / "stopped";
  settings.threads = 2;
  testing::write_file(settings.file, bytes.substr(0, bytes.size() / 2));
  const GenerateProgress resumed = generate(settings);
  CHECK(resumed.games_resumed == kGamesPerBatch);
  CHECK(resumed.positions == whole.positions);
  CHECK(batches_in(testing::read_file(settings.file)) == batches_in(bytes));

  settings.seed = 2;
  settings.games = 1;
  CHECK(generate(settings).games_resumed == 0);
  CHECK(batches_in(testing::read_file(settings.file)).size() == 4);
}

TEST_CASE("a run that was killed while writing the header starts again") {
  const testing::TemporaryDirectory folder;
  GenerateSettings settings{.file = folder / "torn", .games = 1, .nodes = 1};
  settings.search.evaluation.uses_network = false;
  testing::write_file(settings.file, game_file_header().substr(0, GENERATE(1, 8, 11)));
  CHECK(generate(settings).games == kGamesPerBatch);
  CHECK(batches_in(testing::read_file(settings.file)).size() == 1);
}

TEST_CASE("a stop token ends a run between batches, and the next run goes on") {
  const testing::TemporaryDirectory folder;
  std::stop_source stop;
  GenerateSettings settings{.file = folder / "games", .games = 100, .nodes = 1};
  settings.search.evaluation.uses_network = false;
  settings.stop = stop.get_token();
  CHECK(generate(settings, [&](const GenerateProgress&) { stop.request_stop(); }).games == 50);
  settings.stop = {};
  CHECK(generate(settings).games_resumed == 50);
}

TEST_CASE("a file that is not sound training data is left as it is") {
  const testing::TemporaryDirectory folder;
  const std::string good = testing::read_file(kSampleGames);
  const std::size_t damaged_byte = GENERATE(0, 8, 13, 17, 22, 500);
  const std::string bad =
      std::string(good).replace(damaged_byte, 1, 1, static_cast<char>(~good[damaged_byte]));
  testing::write_file(folder / "bad", bad);
  CHECK_THROWS_WITH(generate({.file = folder / "bad", .games = 1}),
                    testing::containing("cannot use"));
  CHECK(testing::read_file(folder / "bad") == bad);
}

TEST_CASE("an illegal move is refused even under a good checksum") {
  const Position start = parse_fen(kStartFen).position;
  const Move opening = parse_move(Rules(), start, "a3a4");
  const Batch batch{{}, {{Rules().switches(), start, {{opening, Score()}, {opening, Score()}}}}};
  CHECK_THROWS_WITH(batches_in(game_file_header() + encode_batch(batch)),
                    testing::containing("illegal move"));
}

TEST_CASE("training games of version 1 open whole") {
  const std::string bytes = testing::read_file(kSampleGames);
  std::string rewritten = game_file_header();
  std::size_t positions = 0;
  for (const Batch& batch : batches_in(bytes)) {
    rewritten += encode_batch(batch);
    for (const ScoredGame& game : batch.games) positions += game.moves.size();
  }
  CHECK(positions == 3041);
  CHECK(rewritten == bytes);
}

}  // namespace
}  // namespace leaper::training
