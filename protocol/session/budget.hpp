#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace leaper {

/// An amount of something, such as threads, that sessions share.
class Budget {
 public:
  /// A part of the budget, given back when the object goes.
  class Share {
   public:
    Share() = default;
    Share(Budget& budget, std::size_t amount) : budget_(&budget), amount_(amount) {}
    Share(Share&& other) noexcept
        : budget_(other.budget_), amount_(std::exchange(other.amount_, 0)) {}
    Share& operator=(Share&& other) noexcept {
      std::swap(budget_, other.budget_);
      std::swap(amount_, other.amount_);
      return *this;
    }
    ~Share() {
      if (amount_ > 0) budget_->used_ -= amount_;
    }

    std::size_t amount() const { return amount_; }

   private:
    Budget* budget_ = nullptr;
    std::size_t amount_ = 0;
  };

  explicit Budget(std::size_t total) : total_(total) {}

  /// As much of `wanted` as is left, but at least 1, so that nobody is shut out.
  Share take(std::size_t wanted);

  std::size_t used() const { return used_; }

 private:
  std::size_t total_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace leaper
