#pragma once

#include <string>
#include <vector>

#include "engine/support/bytes.hpp"
#include "engine/support/random.hpp"
#include "engine/training/matrix.hpp"

namespace leaper::training {

/// A network's weights, and AdamW's memory of how they have moved.
///
/// Each row of weights is the sum of a row of its own and of rows that it shares with its like,
/// such as all walkers on that square. So a square that one animal seldom visits is still learnt.
class Learner {
 public:
  /// Starts from as many of `parent`'s units as fit, if there is one, and from chance for the rest.
  Learner(int width, const network::Network* parent, Random& random);

  const Matrix& weights() const { return weights_; }

  /// `gradient` is that of the mean loss by weights().
  void step(const Matrix& gradient, float rate, float decay);

  /// Output weights are small whole numbers in a file. This rounds them and holds them there, so
  /// that the steps still to come make up for the rounding.
  void settle_output_weights();

  /// Whether any number has overflowed. A loss shows only those that its positions use.
  bool has_diverged() const;

  void save(std::string& out) const;

  /// Throws Malformed.
  void restore(ByteReader& in);

 private:
  void add_up_weights();
  void keep_within_limit(int row);

  std::vector<std::vector<int>> shared_rows_;  ///< For each row of weights.
  Matrix parts_;                               ///< The weights' own rows, then the shared ones.
  Matrix mean_;
  Matrix mean_square_;
  Matrix slopes_;
  Matrix weights_;
  std::uint64_t steps_ = 0;
  bool is_settled_ = false;
};

}  // namespace leaper::training
