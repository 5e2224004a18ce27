leaper_library(support
  SOURCES checksum.cpp output_file.cpp parallel.cpp
  PRIVATE PkgConfig::xxhash Threads::Threads
)
