leaper_test(program PROGRAM THREADED SOURCES program_test.cpp LIBRARIES leaper_transport)
