#pragma once

#include <functional>
#include <string_view>

#include "tablebase/study/table_values.hpp"

namespace leaper::tb {

/// Gives `write` a heading and then, in parts, a row for every placement of the material: first
/// with White to move, then with Black. Throws FileError.
void export_csv(const Collection& collection, Material material, int threads,
                const std::function<void(std::string_view)>& write);

}  // namespace leaper::tb
