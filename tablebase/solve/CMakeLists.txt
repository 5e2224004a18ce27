leaper_library(tb_solve HOT
  SOURCES move_graph.cpp plane_store.cpp solver.cpp
  SEPARATE kernels.cpp
  PUBLIC Leaper::tb_index
  PRIVATE PkgConfig::hwy Threads::Threads
)
