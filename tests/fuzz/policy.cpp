// Edits to a policy file.

#include "engine/eval/policy/policy.hpp"

#include "engine/support/bytes.hpp"
#include "tests/fuzz/edits.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {

bool fuzz_policy(std::string_view input) {
  static const std::string sample = read_file("tests/engine/eval/samples/version1.lpn");
  const std::string file = resealed(with_edits(sample, input));
  SearchRequest request;
  try {
    request.options.evaluation.policy = std::make_shared<policy::Policy>(policy::decode(file));
  } catch (const Malformed&) {
    return false;
  }
  require(encode(*request.options.evaluation.policy) == file, "a policy is written as it was read");
  require_searchable(Game(), request);
  return true;
}

}  // namespace leaper::testing
