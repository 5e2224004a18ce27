#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "engine/support/descriptor.hpp"

namespace leaper::tb {

/// The sole right, among processes, to write one file. The bytes go to NAME.part, which is also the
/// lock, and take the real name only once they are all on the disk. The system drops the lock of a
/// process that is killed, and the next claim reuses what it left.
class Claim {
 public:
  /// Nothing if another has the claim and `wait` is false. Throws std::system_error.
  static std::optional<Claim> take(const std::filesystem::path& file, bool wait);

  Claim(Claim&&) = default;
  Claim& operator=(Claim&&) = delete;

  /// Removes the partial file, unless it was published.
  ~Claim();

  /// Throws std::system_error, as for a full disk.
  void publish(std::span<const std::string> pieces);

 private:
  Claim(std::filesystem::path file, std::filesystem::path partial, Descriptor descriptor);

  std::filesystem::path file_;
  std::filesystem::path partial_;
  Descriptor descriptor_;
};

}  // namespace leaper::tb
