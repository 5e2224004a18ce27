# cmake -DROOT=FOLDER -DFILES=A;B -DOUTPUT=SOURCE -P embed.cmake
#
# Writes the C++ source that holds FILES. Each is served at its path from ROOT, less a leading page/.

set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")

set(rows "")
foreach(file IN LISTS FILES)
  cmake_path(GET file EXTENSION LAST_ONLY extension)
  string(REGEX REPLACE "^page/" "" path "${file}")
  file(SIZE "${ROOT}/${file}" size)
  # Every byte is escaped, so nothing in a file can end its literal.
  file(READ "${ROOT}/${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "      {\"/${path}\", \"${type${extension}}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Written by embed.cmake.
#include \"protocol/web/embedded.hpp\"

std::span<const leaper::web::Asset> leaper::web::embedded_assets() {
  static constexpr Asset kAssets[] = {
${rows}  };
  return kAssets;
}
")
