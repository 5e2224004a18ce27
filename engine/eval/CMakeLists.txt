leaper_library(eval HOT SOURCES evaluator.cpp walking.cpp PUBLIC leaper_board)
