leaper_library(dialects
  SOURCES
    board_commands.cpp diagram.cpp dialects.cpp go.cpp go_limits.cpp uci.cpp ugi.cpp xboard.cpp
    xboard_clock.cpp xboard_editor.cpp xboard_text.cpp
  PUBLIC leaper_session
  PRIVATE leaper_eval fmt::fmt
)
