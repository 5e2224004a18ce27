// Edits to a network file.

#include "engine/eval/network/network.hpp"

#include "engine/eval/network/network_evaluator.hpp"
#include "engine/support/bytes.hpp"
#include "tests/fuzz/edits.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {

bool fuzz_network(std::string_view input) {
  using network::NetworkEvaluator;
  static const std::string sample = read_file("tests/engine/eval/samples/version1.lnn");
  const std::string edited = with_edits(sample, input);
  const std::string file = resealed(edited);
  if (edited != file) {
    require(!unless_refused<Malformed>([&] { return network::decode(edited); }),
            "a wrong checksum is refused");
  }

  const auto loaded = unless_refused<Malformed>(
      [&] { return std::make_shared<const network::Network>(network::decode(file)); });
  if (!loaded) return false;
  require(encode(**loaded) == file, "a network is written as it was read");

  const Game game;
  NetworkEvaluator::Sums sums;
  const Score score = NetworkEvaluator(game.rules(), *loaded).start(game.position(), sums);
  const NetworkEvaluator scalar(game.rules(), *loaded, network::scalar_kernel);
  require(score == scalar.start(game.position(), sums), "every kernel gives the same value");
  require(!score.is_decisive(), "a network only estimates");

  SearchRequest request;
  request.options.evaluation.network = *loaded;
  require_searchable(game, request);
  return true;
}

}  // namespace leaper::testing
