leaper_test(record SOURCES openings_test.cpp pgn_test.cpp LIBRARIES Leaper::record)
