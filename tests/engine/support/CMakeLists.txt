leaper_test(engine_support SOURCES memory_test.cpp text_test.cpp LIBRARIES Leaper::support)
