leaper_test(engine_support SOURCES machine_test.cpp text_test.cpp LIBRARIES Leaper::support)
