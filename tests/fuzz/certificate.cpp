// Edits to a certificate of a win, and the same edits to one of a draw by regions.

#include "tablebase/proof/certificate/certificate.hpp"

#include "engine/support/bytes.hpp"
#include "tablebase/proof/certificate/checker.hpp"
#include "tests/fuzz/edits.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace leaper::testing {
namespace {

bool passes_with_edits(const std::string& sample, std::string_view input) {
  static const auto tables = tb::Library().open(Rules(), {});
  const std::string edited = with_edits(sample, input);
  const std::string file = resealed(edited);
  if (edited != file) {
    require(!unless_refused<Malformed>([&] { return proof::decode(edited); }),
            "a wrong checksum is refused");
  }

  const auto read = unless_refused<Malformed>([&] { return proof::decode(file); });
  if (!read) return false;
  require(proof::decode(encode(*read)) == *read, "a certificate is written as it was read");
  if (find_fault(*read, Rules(), *tables)) return false;
  const proof::Certificate sound = proof::decode(sample);
  require(read->root != sound.root || read->value == sound.value, "no false value passes");
  return true;
}

}  // namespace

bool fuzz_certificate(std::string_view input) {
  static const std::string win = read_file("tests/tablebase/proof/samples/version1.proof");
  static const std::string draw = read_file("tests/tablebase/proof/samples/regions1.proof");
  const bool win_passes = passes_with_edits(win, input);
  return passes_with_edits(draw, input) && win_passes;
}

}  // namespace leaper::testing
