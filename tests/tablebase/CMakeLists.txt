leaper_test(tablebase PROGRAM SLOW
  SOURCES
    commands_test.cpp export_test.cpp file_test.cpp generate_test.cpp patterns_test.cpp
    solver_test.cpp study_test.cpp
  LIBRARIES Leaper::tb_study PkgConfig::hwy
)
leaper_test(tablebase_probing THREADED
  SOURCES background_test.cpp probe_test.cpp
  LIBRARIES Leaper::tb_study
)
leaper_benchmark(tablebase
  SOURCES benchmark.cpp "${PROJECT_SOURCE_DIR}/tests/support/temporary_directory.cpp"
  LIBRARIES Leaper::tb_study
)
