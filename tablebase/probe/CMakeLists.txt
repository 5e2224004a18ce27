leaper_library(tb_probe HOT
  SOURCES background.cpp built_in.cpp library.cpp
  PUBLIC Leaper::tb_file
  PRIVATE Leaper::tb_solve Threads::Threads
)
