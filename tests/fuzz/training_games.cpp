// A file of training games, as it is and with its batches' frames repaired.

#include "engine/support/bytes.hpp"
#include "engine/support/checksum.hpp"
#include "engine/training/game_file.hpp"
#include "engine/training/samples.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {
namespace {

using training::Batch;

std::string with_sound_frames(std::string_view file) {
  ByteReader in(file);
  std::string out(in.take(std::min(in.size(), training::game_file_header().size())));
  while (in.size() >= 16) {
    const std::uint64_t length = ByteReader(in.take(16)).fixed(4);
    const std::string_view body = in.take(std::min<std::uint64_t>(length, in.size()));
    put_fixed(out, body.size(), 4);
    put_fixed(out, ~body.size(), 4);
    put_fixed(out, checksum_of(body), 8);
    out += body;
  }
  return out.append(in.take(in.size()));
}

std::vector<Batch> batches_in(std::string_view file) {
  std::vector<Batch> batches;
  const std::size_t whole =
      training::read_batches(file, [&](const Batch& batch) { batches.push_back(batch); });
  require(whole <= file.size(), "the whole batches lie within the file");
  return batches;
}

void require_learnable(const training::ScoredGame& game) {
  std::vector<training::Sample> samples;
  append_samples(game, Rules(game.switches), 0.8F, samples);
  for (const training::Sample& sample : samples) {
    require(std::ranges::max(sample.pieces) < network::kPieceInputs,
            "a sample names only inputs that the network has");
  }
}

bool try_training_games(std::string_view file) {
  const auto batches = unless_refused<Malformed>([&] { return batches_in(file); });
  if (!batches) return false;
  std::string written = training::game_file_header();
  for (const Batch& batch : *batches) {
    written += encode_batch(batch);
    std::ranges::for_each(batch.games, require_learnable);
  }
  require(batches_in(written) == *batches, "games are read as they were written");
  return true;
}

}  // namespace

bool fuzz_training_games(std::string_view input) {
  try_training_games(input);
  return try_training_games(with_sound_frames(input));
}

}  // namespace leaper::testing
