leaper_test(program PROGRAM THREADED SOURCES program_test.cpp LIBRARIES leaper_transport)
leaper_test(train PROGRAM SOURCES train_test.cpp)
