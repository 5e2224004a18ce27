leaper_library(tb_file HOT
  SOURCES problem.cpp
  PUBLIC Leaper::tb_index
  PRIVATE fmt::fmt PkgConfig::xxhash
)
