leaper_test(knight SOURCES knight_test.cpp LIBRARIES Leaper::dialects Leaper::puzzles_picture THREADED)
