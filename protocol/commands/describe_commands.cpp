#include "protocol/commands/describe_commands.hpp"

#include <fmt/format.h>

#include <array>
#include <string>

#include "engine/board/rule_choice.hpp"
#include "protocol/session/host.hpp"
#include "protocol/session/state.hpp"

namespace leaper {
namespace {

void say_fen(Call& call) {
  call.expect_no_arguments();
  call.say("fen " + call.state().game().fen());
}

void stream_history(Call& call) {
  call.expect_no_arguments();
  const Game& game = call.state().game();
  int move_number = game.start().move_number;
  call.stream("history start " + to_fen(game.start().position, move_number));
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    const Move move = game.moves()[ply];
    if (color_of(move.piece()) == Color::black) ++move_number;
    call.stream(fmt::format("history move {} {}", to_string(move),
                            to_fen(game.positions()[ply + 1], move_number)));
  }
  call.say(fmt::format("history plies {}", game.moves().size()));
}

std::string terrain_line(std::string_view name, Bitboard squares) {
  std::string line = fmt::format("rules terrain {}", name);
  for (const Square square : squares_in(squares)) line += " " + to_string(square);
  return line + '\n';
}

void say_rules(Call& call) {
  call.expect_no_arguments();
  const Rules& rules = call.state().rules();
  std::string text =
      fmt::format("rules presets {}\nrules start {}\n", fmt::join(kPresetNames, " "), kStartFen);
  text += terrain_line("water", kWater);
  for (const Color owner : kColors) {
    text += terrain_line(fmt::format("{}-trap", to_string(owner)), traps_of(owner));
    text += terrain_line(fmt::format("{}-den", to_string(owner)), bit(den_of(owner)));
  }
  for (const Animal animal : kAnimals) {
    text += fmt::format("rules animal {} {} {}\n", letter_of(make_piece(Color::white, animal)),
                        to_string(animal), rules.strength(animal));
  }
  for (const SwitchInfo& info : kSwitches) {
    text += fmt::format("rules switch {} {} {}\n", info.name, rules.has(info.id), info.meaning);
  }
  text += fmt::format("rules move-limit {}\nrules name {}", rules.move_limit(), to_string(rules));
  call.say(text);
}

void set_all_rules(Call& call) {
  SessionState& state = call.state();
  const Rules rules = call.arguments().empty() ? state.host().defaults().rules.resolve()
                                               : parse_rules(call.arguments());
  if (rules == state.rules()) return;
  if (state.has_board()) {
    state.set_game(Game(rules, {state.game().position(), state.game().move_number()}));
  } else {
    state.set_game(Game(rules));
    state.lose_board();
  }
}

constexpr auto kDescribeCommands = std::to_array<Command>({
    {.name = "fen", .summary = "Print the position as a FEN", .run = say_fen},
    {.name = "history",
     .summary = "List the game's moves, each with the position after it",
     .kind = CommandKind::job,
     .run = stream_history},
    {.name = "rules",
     .summary = "Describe the board, the animals and the rules in force",
     .run = say_rules},
    {.name = "setrules",
     .usage = "[PRESET] [NAME=VALUE]...",
     .summary = "Set all the rules at once; with no words, those that the session began with",
     .kind = CommandKind::change,
     .run = set_all_rules},
});

}  // namespace

std::span<const Command> describe_commands() { return kDescribeCommands; }

}  // namespace leaper
