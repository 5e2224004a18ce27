leaper_library(board HOT
  SOURCES game.cpp movegen.cpp notation.cpp outcome.cpp perft.cpp rule_choice.cpp rules.cpp
  PUBLIC Leaper::support
  PRIVATE fmt::fmt Threads::Threads
)
