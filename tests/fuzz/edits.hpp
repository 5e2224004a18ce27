#pragma once

// The smallest network, checkpoint or table is too large to mutate blindly or to keep as a case. So
// the input of those targets is a list of edits to a sound file.

#include <string>
#include <string_view>

namespace leaper::testing {

/// Each edit is a letter, an offset, a count, a length, and that many bytes. The offset and the
/// count are varints, and the length is a byte.
///
/// `w` writes the bytes `count` times over what is there, `i` inserts them as often, and `e` erases
/// `count` bytes. A capital measures the offset back from the end. Anything else ends the list.
std::string with_edits(std::string file, std::string_view edits);

/// With its last eight bytes made right for the others, as FileFormat::sealed() has them.
std::string resealed(std::string file);

}  // namespace leaper::testing
