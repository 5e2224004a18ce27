leaper_library(commands
  SOURCES
    board_commands.cpp describe_commands.cpp diagram.cpp pgn_commands.cpp
    knight/commands.cpp knight/output.cpp knight/survival.cpp knight/walk.cpp knight/words.cpp
  PUBLIC Leaper::session
  PRIVATE Leaper::puzzles_picture Leaper::record fmt::fmt
)
