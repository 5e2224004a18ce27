#include "puzzles/survival/counting.hpp"

#include <gmpxx.h>

#include <bit>
#include <cmath>

namespace leaper::puzzles {
namespace {

/// Squaring multiplies a rounding error by the number of steps, which costs up to 50 bits.
constexpr mp_bitcnt_t kPrecision = 128;

// What GMP takes, in the units of Control::work().
constexpr double kWorkPerNodeStep = 300;
constexpr double kWorkPerProduct = 60;
constexpr double kBytesPerEntry = 72;

using Counts = std::vector<mpf_class>;
using Matrix = std::vector<Counts>;

int squarings(std::int64_t steps) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(steps)));
}

/// The walks of no steps: one from each square.
template <typename Number>
std::vector<Number> empty_walks(const SquareGraph& graph, const Number& one) {
  std::vector<Number> counts(graph.size(), one);
  counts[SquareGraph::kOffBoard] = 0;
  return counts;
}

template <typename Number>
std::vector<Number> count_walks(const SquareGraph& graph, std::int64_t steps, const Number& one,
                                const Control& control) {
  std::vector<Number> counts = empty_walks(graph, one);
  std::vector<Number> next = counts;
  for (std::int64_t step = 0; step < steps; ++step) {
    for (std::size_t node = 1; node < graph.size(); ++node) {
      if (node % 4096 == 1) control.check({"steps", step, steps});
      next[node] = 0;
      for (const SquareGraph::Node target : graph.jumps[node]) next[node] += counts[target];
    }
    counts.swap(next);
  }
  return counts;
}

WideFloat share_of_all_walks(const mpf_class& count, std::int64_t steps) {
  long exponent = 0;
  const double fraction = mpf_get_d_2exp(&exponent, count.get_mpf_t());
  return WideFloat(fraction, exponent - 3 * steps);
}

std::vector<WideFloat> answers(const SquareGraph& graph, const Counts& counts, std::int64_t steps) {
  std::vector<WideFloat> shares;
  shares.reserve(graph.asked.size());
  for (const auto node : graph.asked) shares.push_back(share_of_all_walks(counts[node], steps));
  return shares;
}

Counts zeros(std::size_t size) { return Counts(size, mpf_class(0, kPrecision)); }

/// A row vector times a matrix. Most leapers change colour, which leaves half of the entries zero.
Counts multiply(const Counts& row, const Matrix& matrix) {
  Counts result = zeros(row.size());
  mpf_class product(0, kPrecision);
  for (std::size_t via = 0; via < row.size(); ++via) {
    if (sgn(row[via]) == 0) continue;
    for (std::size_t to = 0; to < row.size(); ++to) {
      if (sgn(matrix[via][to]) == 0) continue;
      product = row[via] * matrix[via][to];
      result[to] += product;
    }
  }
  return result;
}

}  // namespace

std::vector<WideFloat> count_by_steps(const SquareGraph& graph, std::int64_t steps,
                                      const Control& control) {
  return answers(graph, count_walks(graph, steps, mpf_class(1, kPrecision), control), steps);
}

double stepping_nodes(std::int64_t steps, double work) {
  // Finding a node costs about as much as three steps.
  return work / (kWorkPerNodeStep * static_cast<double>(steps + 3));
}

std::vector<WideFloat> count_by_squaring(const SquareGraph& graph, std::int64_t steps,
                                         const Control& control) {
  // power[to][from] counts the walks of 2^bit steps between two nodes.
  Matrix power(graph.size(), zeros(graph.size()));
  for (std::size_t from = 1; from < graph.size(); ++from) {
    for (const SquareGraph::Node to : graph.jumps[from]) {
      if (to != SquareGraph::kOffBoard) ++power[to][from];
    }
  }

  Counts counts = empty_walks(graph, mpf_class(1, kPrecision));
  const int bits = squarings(steps);
  for (int bit = 0; bit < bits; ++bit) {
    if ((steps >> bit) & 1) counts = multiply(counts, power);
    if (bit + 1 == bits) break;
    Matrix squared;
    for (const Counts& row : power) {
      control.check({"squarings", bit, bits - 1});
      squared.push_back(multiply(row, power));
    }
    power = std::move(squared);
  }
  return answers(graph, counts, steps);
}

double squaring_nodes(std::int64_t steps, double work, double memory_bytes) {
  return std::min(std::cbrt(work / (kWorkPerProduct * (squarings(steps) + 1))),
                  std::sqrt(memory_bytes / (2 * kBytesPerEntry)));
}

bool prefers_squaring(const SquareGraph& graph, std::int64_t steps, double memory_bytes) {
  const auto nodes = static_cast<double>(graph.size());
  const double stepping_work = nodes / stepping_nodes(steps, 1);
  return nodes <= squaring_nodes(steps, stepping_work, memory_bytes);
}

ExactProbability count_exactly(const SquareGraph& graph, std::int64_t steps,
                               const Control& control) {
  const mpz_class count = count_walks(graph, steps, mpz_class(1), control)[graph.asked.front()];
  const mpq_class share = mpq_class(count) >> static_cast<mp_bitcnt_t>(3 * steps);
  return {share.get_num().get_str() + '/' + share.get_den().get_str(),
          share_of_all_walks(mpf_class(count, kPrecision), steps)};
}

double exact_nodes(std::int64_t steps, double work, double memory_bytes) {
  // A count grows by three bits a step, and adding eight of its bytes is about a unit of work.
  const double bytes = 3.0 / 8 * static_cast<double>(steps);
  const double slowdown = 1 + bytes / 2 / kWorkPerNodeStep;
  return std::min(stepping_nodes(steps, work / slowdown), memory_bytes / (2 * bytes + 256));
}

}  // namespace leaper::puzzles
