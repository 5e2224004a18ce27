leaper_library(puzzles_walk HOT
  SOURCES numbering.cpp walk.cpp
  PUBLIC Leaper::puzzles
  PRIVATE Leaper::system Boost::headers fmt::fmt
)
