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

  void save(std::string& out) const;

  /// Throws Malformed.
  void restore(ByteReader& in);

 private:
  void add_up_weights();

  std::vector<std::vector<int>> shared_rows_;  ///< For each row of weights.
  Matrix parts_;                               ///< The weights' own rows, then the shared ones.
  Matrix mean_;
  Matrix mean_square_;
  Matrix slopes_;
  Matrix weights_;
  std::uint64_t steps_ = 0;
};

}  // namespace leaper::training
