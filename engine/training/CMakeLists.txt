leaper_library(training HOT
  SOURCES game_file.cpp generate.cpp self_play.cpp start_position.cpp
  PUBLIC Leaper::search Leaper::support
  PRIVATE Leaper::record fmt::fmt Threads::Threads
)
