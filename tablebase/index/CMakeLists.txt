leaper_library(tb_index HOT
  SOURCES catalog.cpp layout.cpp material.cpp signature.cpp
  PUBLIC Leaper::board Leaper::support
  PRIVATE fmt::fmt
)
