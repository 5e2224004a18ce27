leaper_library(tb_generate
  SOURCES claim.cpp compress.cpp generate.cpp makefile.cpp plan.cpp resources.cpp
  PUBLIC Leaper::tb_file Leaper::tb_solve
  PRIVATE fmt::fmt
)
