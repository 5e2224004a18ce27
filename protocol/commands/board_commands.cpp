#include "protocol/commands/board_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/eval/evaluator.hpp"
#include "engine/support/text.hpp"
#include "protocol/commands/diagram.hpp"
#include "protocol/session/dialect.hpp"
#include "protocol/session/state.hpp"
#include "protocol/session/tables.hpp"

namespace leaper {
namespace {

/// Arguments are refused, since whoever types a FEN here expects an answer about that board.
const Game& current_game(Call& call) {
  call.expect_no_arguments();
  return call.state().game();
}

void show_help(Call& call) {
  call.say(call.dialect().commands().help(call.arguments()));
  if (call.arguments().empty()) call.say("'help COMMAND' shows a command's arguments in full.");
}

void synchronise(Call& call) {
  std::string line = "sync";
  for (const std::string_view word : call.words()) line.append(" ").append(word);
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  call.say(std::ranges::any_of(line, is_control) ? escape(line) : line);
}

void draw_board(Call& call) {
  call.say(diagram_of(current_game(call), call.state().options().coloured_board));
}

void list_moves(Call& call) {
  std::vector<std::string> words;
  for (const Move move : current_game(call).legal_moves()) words.push_back(' ' + to_string(move));
  std::ranges::sort(words);
  call.say(fmt::format("moves{}", fmt::join(words, "")));
}

void show_status(Call& call) {
  const std::optional<Outcome> outcome = current_game(call).outcome();
  call.say("status " + (outcome ? to_string(*outcome) : "playing"));
}

void show_evaluation(Call& call) {
  const Game& game = current_game(call);
  const Evaluator evaluator(game.rules(), call.state().options().search.evaluation);
  const Score score = evaluator.evaluate(game.position());
  call.say(fmt::format("eval cp {}", in_centipawns(score, game.position().piece_count()).value()));
}

std::string table_verdict(const std::optional<EndgameValue>& value) {
  if (!value) return "unknown";
  if (value->wdl == Wdl::draw) return "draw";
  return fmt::format("{} {}", value->wdl == Wdl::win ? "win" : "loss", value->plies);
}

void probe_tables(Call& call) {
  const Position position = call.arguments().empty() ? call.state().game().position()
                                                     : parse_fen(call.arguments()).position;
  const std::shared_ptr<Tables> tables = call.state().tables();
  const tb::PositionReport report = tables->prober().probe_moves(position, tb::kNoDeadline);
  for (const std::string& problem : tables->take_problems()) {
    call.say(call.dialect().remark("warning: " + problem));
  }
  for (const auto& [move, value] : report.moves) {
    call.say(fmt::format("tb move {} {}", to_string(move), table_verdict(value)));
  }
  call.say("tb " + table_verdict(report.value));
}

constexpr auto kBoardCommands = std::to_array<Command>({
    {"d", "", "Draw the board", CommandKind::query, draw_board},
    {"moves", "", "List the legal moves", CommandKind::query, list_moves},
    {"status", "", "Say whether the game is over, and why", CommandKind::query, show_status},
    {"eval", "", "Give the static evaluation for the side to move", CommandKind::query,
     show_evaluation},
    {"tb probe", "[FEN]", "Give the exact value of an endgame and its moves", CommandKind::query,
     probe_tables},
    {"sync", "[WORD]", "Answer once all earlier commands have finished", CommandKind::query,
     synchronise},
    {"help", "[COMMAND]", "List the commands, or explain one", CommandKind::query, show_help},
});

}  // namespace

std::span<const Command> board_commands() { return kBoardCommands; }

}  // namespace leaper
