leaper_test(web PROGRAM SOURCES web_test.cpp LIBRARIES Leaper::web)
