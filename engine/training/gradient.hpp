#pragma once

#include <span>

#include "engine/training/matrix.hpp"
#include "engine/training/samples.hpp"

namespace leaper::training {

/// The sum over the samples of the squared error in the expected score. If `gradient` is given,
/// that sum's gradient is added to it.
double summed_loss(const Matrix& weights, std::span<const Sample> samples,
                   Matrix* gradient = nullptr);

}  // namespace leaper::training
