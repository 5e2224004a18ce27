leaper_library(session
  SOURCES
    budget.cpp command.cpp command_table.cpp execution.cpp
    file_names.cpp host.cpp job.cpp
    line_splitter.cpp options.cpp scheduler.cpp search_job.cpp session.cpp state.cpp tables.cpp
    transcript.cpp version.cpp words.cpp workers.cpp
    describe_commands.cpp
    knight_commands.cpp knight_output.cpp knight_survival.cpp knight_walk.cpp
    knight_words.cpp
    pgn_commands.cpp
  PUBLIC leaper_board leaper_search leaper_tb_probe Threads::Threads
  PRIVATE leaper_puzzles_picture leaper_record fmt::fmt spdlog::spdlog
)
target_compile_definitions(leaper_session PRIVATE LEAPER_VERSION="${PROJECT_VERSION}")
