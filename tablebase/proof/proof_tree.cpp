#include "tablebase/proof/proof_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/board/movegen.hpp"
#include "engine/board/notation.hpp"

namespace leaper::proof {
namespace {

/// Each attempt has this many times the nodes of the last, and a full job is the third.
constexpr std::uint64_t kEffortGrowth = 8;

constexpr Score kProvedWin = Score::win_in(0);
constexpr double kUnprovable = std::numeric_limits<double>::infinity();

std::string subject_of(const Position& position) { return fmt::format("{:016x}", position.key()); }
std::string subject_of(Color defender) { return fmt::format("{}-safe", to_string(defender)); }

Score score_of(Wdl value) { return Score(index_of(value) * kProvedWin.value()); }

/// A mate that a job saw but had no nodes to write out is no proof.
Score as_estimate(Score score) {
  constexpr Score kLargest(Score::kLargestEstimate);
  return std::clamp(score, -kLargest, kLargest);
}

/// The proof number of a position that is not split, for a side with this score: about the nodes
/// that its win would yet take.
double proof_number(Score score, std::uint64_t nodes_used) {
  constexpr double kLogit = 300;
  if (score.is_decisive()) return score.is_win() ? 0 : kUnprovable;
  const double odds = std::pow(1 + std::abs(score.value()) / kLogit, 2);
  return static_cast<double>(nodes_used + 1) * (score > Score::draw() ? 1 / odds : odds);
}

Job next_job(std::string subject, const Position& position, const Attempt& last,
             std::uint64_t job_nodes) {
  const std::uint64_t first = std::max<std::uint64_t>(job_nodes / kEffortGrowth / kEffortGrowth, 1);
  return {.subject = std::move(subject),
          .position = position,
          .defender = {},
          .nodes = std::max(
              first, std::min(last.nodes_allowed, UINT64_MAX / kEffortGrowth) * kEffortGrowth),
          .nodes_before = last.nodes_used};
}

}  // namespace

ProofTree::ProofTree(const WorkFolder& folder, const Rules& rules, const Position& root,
                     const tb::Prober& tables, const ProofRequest& request, std::uint64_t job_nodes)
    : folder_(folder),
      context_(context_for(rules, tables, request)),
      root_(root),
      job_nodes_(job_nodes) {}

const ProofTree::Node& ProofTree::look_at(const Position& position) {
  const auto [place, is_new] = nodes_.try_emplace(position.key());
  Node& node = place->second;
  if (!is_new) return node;
  // A position that comes up again below itself counts as level, and as a win for nobody.
  node.proof_numbers = {kUnprovable, kUnprovable};
  const std::optional<Wdl> value = context_.leaf_value(position);
  if (!value) node.attempt = folder_.attempt(subject_of(position));
  const Attempt attempt = node.attempt.value_or(Attempt());
  node.is_split = attempt.end == Attempt::End::open && attempt.nodes_allowed >= job_nodes_;
  if (node.is_split) {
    back_up(position, node);
    return node;
  }
  node.score = value ? score_of(*value) : attempt.estimate;
  if (value == Wdl::draw) return node;
  const Color mover = position.side_to_move();
  node.proof_numbers[index_of(mover)] = proof_number(node.score, attempt.nodes_used);
  node.proof_numbers[index_of(~mover)] = proof_number(-node.score, attempt.nodes_used);
  return node;
}

/// The mover's win needs one child proved, and the other side's win needs them all.
void ProofTree::back_up(const Position& position, Node& node) {
  const Color mover = position.side_to_move();
  Score best = -Score::infinite();
  double one = kUnprovable;
  double all = 0;
  for (const Move move : legal_moves(context_.rules, position)) {
    const Node& child = look_at(position.after(move));
    if (-child.score > best) node.best = move;
    best = std::max(best, -child.score);
    one = std::min(one, child.proof_numbers[index_of(mover)]);
    all += child.proof_numbers[index_of(~mover)];
  }
  node.score = best;
  node.proof_numbers[index_of(mover)] = one;
  node.proof_numbers[index_of(~mover)] = all;
}

std::optional<Attempt> ProofTree::defence_of(Color side) const {
  return folder_.attempt(subject_of(side));
}

bool ProofTree::is_safe(Color side) const {
  return defence_of(side).value_or(Attempt()).end == Attempt::End::proved;
}

std::vector<Job> ProofTree::jobs() {
  const Score score = estimate();
  if (score.is_decisive() || context_.leaf_value(root_) ||
      (is_safe(Color::white) && is_safe(Color::black))) {
    return {};
  }
  const Color ahead = score < Score::draw() ? ~root_.side_to_move() : root_.side_to_move();
  const Color winner = is_safe(~ahead) ? ~ahead : ahead;
  std::vector<Job> jobs;
  std::set<Key> seen;
  add_jobs(root_, winner, seen, jobs);

  // The draw gets about as many nodes as the searches for a win have had.
  std::uint64_t searched = 0;
  for (const auto& [key, node] : nodes_) searched += node.attempt.value_or(Attempt()).nodes_used;
  const bool has_searches = !jobs.empty();
  for (const Color side : kColors) {
    const Attempt last = defence_of(side).value_or(Attempt());
    const bool has_more_memory = context_.request.megabytes > last.megabytes_allowed * 3 / 2;
    if (last.end == Attempt::End::proved ||
        (last.end == Attempt::End::given_up && !has_more_memory) ||
        (has_searches && last.nodes_allowed > searched)) {
      continue;
    }
    jobs.push_back(next_job(subject_of(side), root_, last, job_nodes_));
    jobs.back().defender = side;
  }
  return jobs;
}

/// The winner needs one move that wins, so only its cheapest is worked on. The loser's all are.
void ProofTree::add_jobs(const Position& position, Color winner, std::set<Key>& seen,
                         std::vector<Job>& jobs) {
  const Node& node = look_at(position);
  if (node.score.is_decisive() || context_.leaf_value(position) ||
      !seen.insert(position.key()).second) {
    return;
  }
  if (!node.is_split) {
    jobs.push_back(
        next_job(subject_of(position), position, node.attempt.value_or(Attempt()), job_nodes_));
    jobs.back().nodes = std::min(jobs.back().nodes, job_nodes_);
    return;
  }
  std::vector<Position> children;
  for (const Move move : legal_moves(context_.rules, position))
    children.push_back(position.after(move));
  std::ranges::stable_sort(children, {}, [&](const Position& child) {
    return look_at(child).proof_numbers[index_of(winner)];
  });
  const std::size_t before = jobs.size();
  for (const Position& child : children) {
    const bool has_candidate = position.side_to_move() == winner && jobs.size() > before;
    if (!has_candidate || !look_at(child).attempt) add_jobs(child, winner, seen, jobs);
  }
}

std::optional<Certificate> ProofTree::certificate() {
  const Score score = estimate();
  const Color mover = root_.side_to_move();
  Certificate whole{context_.rules.switches(), root_, Wdl::draw, context_.table_pieces};
  if (score.is_decisive()) {
    whole.value = score.is_win() ? Wdl::win : Wdl::loss;
    std::set<Key> seen;
    add_steps(root_, score.is_win() ? mover : ~mover, seen, whole);
  } else if (!context_.leaf_value(root_)) {
    if (!is_safe(Color::white) || !is_safe(Color::black)) return std::nullopt;
    for (const Color side : kColors) {
      Certificate half = folder_.proof(subject_of(side));
      whole.strategies[index_of(side)] = std::move(half.strategies[index_of(side)]);
      whole.regions[index_of(side)] = std::move(half.regions[index_of(side)]);
      whole.table_pieces = std::max(whole.table_pieces, half.table_pieces);
    }
  }
  return whole;
}

/// Children come before their parents. Of two steps for one position the first is kept, and
/// whatever relied on the second then relies on an even earlier one.
void ProofTree::add_steps(const Position& position, Color winner, std::set<Key>& seen,
                          Certificate& whole) {
  if (context_.leaf_value(position) || seen.contains(position.key())) return;
  Strategy& steps = whole.strategies[index_of(winner)];
  const auto add = [&](const Step& step) {
    if (seen.insert(position_of(step.squares, winner).key()).second) steps.push_back(step);
  };
  const Node& node = look_at(position);
  if (!node.is_split) {
    const Certificate part = folder_.proof(subject_of(position));
    std::ranges::for_each(part.strategies[index_of(winner)], add);
    whole.table_pieces = std::max(whole.table_pieces, part.table_pieces);
  } else if (position.side_to_move() == winner) {
    add_steps(position.after(node.best), winner, seen, whole);
    add({squares_of(position), node.best.from(), node.best.to()});
  } else {
    for (const Move move : legal_moves(context_.rules, position)) {
      add_steps(position.after(move), winner, seen, whole);
    }
  }
  seen.insert(position.key());
}

std::uint64_t ProofTree::nodes_used() const {
  std::uint64_t nodes = 0;
  for (const auto& [key, node] : nodes_) nodes += node.attempt.value_or(Attempt()).nodes_used;
  for (const Color side : kColors) nodes += defence_of(side).value_or(Attempt()).nodes_used;
  return nodes;
}

void run_job(const Job& job, const WorkFolder& folder, const Rules& rules, const tb::Prober& tables,
             ProofRequest request) {
  request.nodes = job.nodes;
  request.seeks_draw = false;
  Attempt attempt{.nodes_allowed = job.nodes,
                  .megabytes_allowed = request.megabytes,
                  .nodes_used = job.nodes_before};
  std::optional<Certificate> proof;
  if (job.defender) {
    SafetyResult result = prove_safe(rules, job.position, *job.defender, tables, request);
    attempt.nodes_used += result.nodes;
    if (result.has_given_up) attempt.end = Attempt::End::given_up;
    proof = std::move(result.half);
  } else {
    ProofResult result = prove(rules, job.position, tables, request);
    attempt.nodes_used += result.nodes;
    proof = std::move(result.certificate);
    attempt.estimate = proof ? score_of(proof->value) : as_estimate(result.estimate);
  }
  if (proof) attempt.end = Attempt::End::proved;
  if (proof || !request.stop.stop_requested()) folder.record(job.subject, attempt, proof);
}

}  // namespace leaper::proof
