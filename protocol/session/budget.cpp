#include "protocol/session/budget.hpp"

#include <algorithm>

namespace leaper {

Budget::Share Budget::take(std::size_t wanted) {
  std::size_t used = used_;
  std::size_t amount = 0;
  do {
    const std::size_t left = total_ - std::min(used, total_);
    amount = std::max<std::size_t>(1, std::min(wanted, left));
  } while (!used_.compare_exchange_weak(used, used + amount));
  return Share(*this, amount);
}

}  // namespace leaper
