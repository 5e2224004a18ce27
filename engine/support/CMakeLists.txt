leaper_library(support
  SOURCES checksum.cpp file_format.cpp memory.cpp output_file.cpp parallel.cpp
  PRIVATE fmt::fmt PkgConfig::xxhash Threads::Threads
)
