leaper_library(support HOT
  SOURCES
    checksum.cpp draft_file.cpp environment.cpp file_format.cpp machine.cpp memory.cpp
    output_file.cpp parallel.cpp text.cpp
  PRIVATE fmt::fmt PkgConfig::xxhash Threads::Threads
)
