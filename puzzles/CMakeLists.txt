leaper_library(puzzles SOURCES control.cpp piece.cpp wide_float.cpp PRIVATE fmt::fmt)

add_subdirectory(survival)
add_subdirectory(walk)
add_subdirectory(picture)
