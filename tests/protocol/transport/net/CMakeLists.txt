leaper_test(net SOURCES net_test.cpp LIBRARIES Leaper::net)
