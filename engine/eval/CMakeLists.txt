leaper_library(eval HOT
  SOURCES
    evaluator.cpp win_chances.cpp
    network/network.cpp network/network_evaluator.cpp
    written/walking.cpp written/written_evaluator.cpp
  SEPARATE network/built_in.cpp network/kernels.cpp
  PUBLIC Leaper::board Leaper::support
  PRIVATE fmt::fmt PkgConfig::hwy
)

set(network "${CMAKE_CURRENT_SOURCE_DIR}/network/default.lnn")
set_source_files_properties(network/built_in.cpp PROPERTIES
  COMPILE_DEFINITIONS "LEAPER_NETWORK_FILE=\"${network}\""
  OBJECT_DEPENDS "${network}"
)
