leaper_library(record
  SOURCES
    game_record.cpp move_text.cpp opening_file.cpp opening_generator.cpp pgn_lexer.cpp
    pgn_reader.cpp pgn_writer.cpp text_file.cpp
  PUBLIC Leaper::board
  PRIVATE fmt::fmt
)
