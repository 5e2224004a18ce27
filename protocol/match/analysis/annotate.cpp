#include "protocol/match/analysis/annotate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/eval/win_chances.hpp"
#include "engine/support/text.hpp"

namespace leaper::match {
namespace {

constexpr std::size_t kLongestVariation = 8;

struct Grade {
  double points_lost;
  int glyph;
  std::string_view word;
  int Lapses::* counter;
};

constexpr auto kGrades = std::to_array<Grade>({
    {0.20, 4, "Blunder.", &Lapses::blunders},
    {0.12, 2, "Mistake.", &Lapses::mistakes},
    {0.06, 6, "Inaccuracy.", &Lapses::inaccuracies},
});

/// For White, as the %eval command of lichess and other viewers has it: "0.35" or "#-3".
std::string eval_text(Score score, Color to_move) {
  const int sign = to_move == Color::white ? 1 : -1;
  if (const auto moves = score.mate_moves()) return fmt::format("#{}", sign * *moves);
  return fmt::format("{:.2f}", sign * score.value() / 100.0);
}

void remove_eval_command(std::string& comment) {
  const std::size_t start = comment.find("[%eval ");
  const std::size_t end = comment.find(']', start);
  if (end != std::string::npos) comment = std::string(trim(comment.erase(start, end + 1 - start)));
}

/// So that annotating a game again does not say everything twice.
void add_once(std::string& comment, std::string_view sentence) {
  if (comment.find(sentence) == std::string::npos) append_comment(comment, sentence);
}

void add_better_line(RecordedMove& played, const std::vector<Move>& moves) {
  const auto starts_alike = [&](const MoveLine& line) {
    return !line.moves.empty() && line.moves.front().move == moves.front();
  };
  if (moves.empty() || std::ranges::any_of(played.variations, starts_alike)) return;
  MoveLine& line = played.variations.emplace_back();
  for (std::size_t i = 0; i < std::min(moves.size(), kLongestVariation); ++i) {
    line.moves.push_back({.move = moves[i]});
  }
}

/// `reply` is the score of the position after the move, for the opponent.
void annotate_move(RecordedMove& played, const SearchResult& search, Score reply, int pieces,
                   Lapses& lapses) {
  const Color mover = color_of(played.move.piece());
  std::string remarks = std::move(played.comment);
  remove_eval_command(remarks);
  const bool game_is_won = reply.mate_moves() == 0;
  played.comment = game_is_won ? "" : fmt::format("[%eval {}]", eval_text(reply, ~mover));
  append_comment(played.comment, remarks);
  if (played.move == search.best) return;

  const double lost = expected_points(search.info.score, pieces) - expected_points(-reply, pieces);
  const auto* const grade =
      std::ranges::find_if(kGrades, [&](const Grade& row) { return lost >= row.points_lost; });
  if (grade != kGrades.end()) {
    ++(lapses.*grade->counter);
    if (std::ranges::count(played.glyphs, grade->glyph) == 0) played.glyphs.push_back(grade->glyph);
    add_once(played.comment, grade->word);
    add_better_line(played, search.info.pv);
  }
  add_once(played.comment, fmt::format("Best was {} ({}).", to_string(search.best),
                                       eval_text(search.info.score, mover)));
}

Score final_score(const Game& game, const Searcher& search) {
  const auto outcome = game.outcome();
  if (!outcome) return search(game).info.score;
  if (!outcome->winner) return Score::draw();
  return outcome->winner == game.position().side_to_move() ? Score::win_in(0) : Score::loss_in(0);
}

}  // namespace

std::array<Lapses, 2> annotate(GameRecord& record, const Searcher& search) {
  std::array<Lapses, 2> lapses{};
  Game game = record.game();
  Score reply = final_score(game, search);
  // Backwards, so that what the hash table has learnt about the sequel informs each search.
  for (std::size_t ply = game.moves().size(); ply-- > 0;) {
    game.undo();
    const SearchResult result = search(game);
    annotate_move(record.main_line.moves[ply], result, reply, game.position().piece_count(),
                  lapses[index_of(game.position().side_to_move())]);
    reply = result.info.score;
  }
  return lapses;
}

}  // namespace leaper::match
