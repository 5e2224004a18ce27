#include "engine/eval/policy/policy.hpp"

#include <algorithm>
#include <span>

#include "engine/system/file_format.hpp"

namespace leaper::policy {
namespace {

constexpr FileFormat kPolicyFormat{"LEAPMOVE", 1, "a Leaper policy"};

}  // namespace

std::string encode(const Policy& policy) {
  return kPolicyFormat.sealed(std::string(policy.weights.begin(), policy.weights.end()));
}

Policy decode(std::string_view file) {
  ByteReader in = kPolicyFormat.opened(file);
  Policy policy;
  for (std::int8_t& weight : policy.weights) weight = static_cast<std::int8_t>(in.fixed(1));
  if (!in.at_end()) throw Malformed("it is too long");
  const auto blank = std::span(policy.weights).first(kUnits);
  if (std::ranges::count(blank, 0) != kUnits) throw Malformed("its first row is not all zero");
  return policy;
}

Policy load(const std::filesystem::path& path) {
  try {
    return decode(kPolicyFormat.read(path));
  } catch (const Malformed& fault) {
    refuse_file(path, fault);
  }
}

}  // namespace leaper::policy
