#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "engine/support/text.hpp"
#include "engine/system/draft_file.hpp"
#include "engine/system/memory.hpp"
#include "protocol/api/leaper.hpp"
#include "protocol/commands/proof/commands.hpp"
#include "protocol/commands/proof/verdict.hpp"
#include "protocol/session/dialect.hpp"
#include "tablebase/proof/prover.hpp"

namespace leaper {
namespace {

using Clock = std::chrono::steady_clock;

proof::ProofRequest read_proof_limits(const Call& call) {
  constexpr std::int64_t kLongestTime = Milliseconds(std::chrono::years(1)).count();
  proof::ProofRequest request;
  const std::vector<std::string_view> words = call.words();
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::string name = to_lower(words[i]);
    const std::string_view value = i + 1 < words.size() ? words[i + 1] : "";
    if (name == "nodes") {
      request.nodes = parse_integer(value, name, 1, INT64_MAX);
    } else if (name == "movetime") {
      request.deadline = Clock::now() + Milliseconds(parse_integer(value, name, 0, kLongestTime));
    } else {
      throw std::invalid_argument("prove takes nodes, movetime and certificate, not " +
                                  quote(words[i]));
    }
  }
  return request;
}

/// A proof takes `Hash` megabytes, or more if that is little, from the budget of all sessions.
Budget::Share claim_proof_memory(Player& player, std::size_t least) {
  // So much would not fit twice, and the search's table is of no use to a proof.
  if (player.options().search.hash_megabytes > least) player.free_memory();
  SharedResources& resources = *player.resources();
  std::size_t megabytes = std::min(std::max(player.options().search.hash_megabytes, least),
                                   resources.limits().largest_hash());
  while (megabytes > 1 && !has_room_for_search(megabytes, 0)) megabytes /= 2;
  return resources.hash_budget().take(megabytes);
}

void prove_position(Call& call) {
  Player& player = call.player();
  const Position root = player.game().position();
  proof::ProofRequest request = read_proof_limits(call);
  std::optional<DraftFile> file;
  if (const auto path = call.file("certificate")) file.emplace(*path);

  const Budget::Share memory = claim_proof_memory(player, call.limits().proof_megabytes);
  request.megabytes = memory.amount();
  const Budget::Share threads =
      player.resources()->thread_budget().take(player.options().search.threads);
  request.threads = static_cast<int>(threads.amount());
  request.table_pieces = player.options().search.tablebase_pieces;
  request.evaluation = player.options().search.evaluation;
  request.stop = call.stop_token();
  static constexpr std::chrono::seconds kBetweenReports{1};
  request.on_progress = [&call, due = Clock::now() + kBetweenReports](std::uint64_t nodes) mutable {
    if (Clock::now() < due) return;
    due = Clock::now() + kBetweenReports;
    call.progress(fmt::format("proving, {} nodes", nodes));
  };

  const std::shared_ptr<Tables> tables = player.tables();
  tables->wait_until_solved(request.stop);
  const proof::ProofResult result = proof::prove(player.rules(), root, tables->prober(), request);
  if (!result.certificate && request.stop.stop_requested()) throw Stopped();
  const auto remark = [&](const std::string& text) { call.say(call.dialect().remark(text)); };
  for (const std::string& problem : tables->take_problems()) remark("warning: " + problem);
  if (result.ran_out_of_memory) {
    remark(fmt::format("the proof has outgrown {} MB; a larger Hash gives it more",
                       request.megabytes));
  }
  if (file && result.certificate) {
    file->write(encode(*result.certificate));
    file->keep();
  }
  call.say(proof_verdict(result));
}

constexpr auto kProofCommands = std::to_array<Command>({
    {.name = "prove",
     .usage = "[nodes N] [movetime MS] [certificate FILE]",
     .summary = "Settle the position as a win, a loss or a draw",
     .kind = CommandKind::job,
     .run = prove_position,
     .file_words = "certificate"},
});

}  // namespace

std::span<const Command> proof_commands() { return kProofCommands; }

}  // namespace leaper
