find_package(Catch2 REQUIRED)

add_custom_target(benchmarks)
add_custom_target(threaded_tests)

add_subdirectory(support)
leaper_subdirectories(
  engine/support engine/board engine/record engine/eval engine/search engine/training
  tablebase
  puzzles protocol/knight
  protocol/session protocol/dialects protocol/transport/net protocol/match
  protocol/transport/server protocol/cli protocol/web
  fuzz install
)
