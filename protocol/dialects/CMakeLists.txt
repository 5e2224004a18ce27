leaper_library(dialects
  SOURCES
    dialects.cpp go.cpp go_limits.cpp uci.cpp ugi.cpp
    xboard/clock.cpp xboard/dialect.cpp xboard/editor.cpp xboard/text.cpp xboard/thinking.cpp
  PUBLIC Leaper::session
  PRIVATE Leaper::commands fmt::fmt
)
