leaper_library(cli
  SOURCES
    command_line.cpp flag_parser.cpp shared_flags.cpp subcommands.cpp xboard_launcher.cpp
    flag_summary.cpp manual_page.cpp shell_completion.cpp
    connect.cpp serve.cpp
    tb_flags.cpp tb_generate.cpp tb_report.cpp tb_study.cpp tb_verify.cpp
    analyse.cpp match.cpp match_flags.cpp
    console.cpp train_fit.cpp train_generate.cpp train_search.cpp train_wdl.cpp
  PUBLIC Leaper::session
  PRIVATE Leaper::match Leaper::server Leaper::tb_study Leaper::training Leaper::transport
          Leaper::web CLI11::CLI11 fmt::fmt spdlog::spdlog
)

add_executable(leaper main.cpp)
target_link_libraries(leaper PRIVATE Leaper::cli)
set_target_properties(leaper PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS leaper RUNTIME)
