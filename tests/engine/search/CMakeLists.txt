leaper_test(search THREADED SLOW
  SOURCES
    engine_test.cpp handicap_test.cpp heuristics_test.cpp table_files_test.cpp tables_test.cpp
    time_manager_test.cpp transposition_table_test.cpp true_mates_test.cpp tuning_test.cpp
  LIBRARIES Leaper::search Leaper::tb_probe
)
