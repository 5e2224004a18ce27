leaper_library(tb_proof HOT
  SOURCES
    confined_game.cpp confined_search.cpp context.cpp defence.cpp formations.cpp line.cpp
    proof_tree.cpp prover.cpp safety_search.cpp win_search.cpp work_folder.cpp
  SEPARATE confined_kernels.cpp
  PUBLIC Leaper::search Leaper::tb_certificate Leaper::tb_solve
  PRIVATE Leaper::system fmt::fmt PkgConfig::hwy
)
