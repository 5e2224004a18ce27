leaper_test(program PROGRAM THREADED SOURCES program_test.cpp LIBRARIES Leaper::transport)
leaper_test(train PROGRAM SOURCES train_test.cpp)
leaper_test(limits PROGRAM SOURCES limits_test.cpp)

leaper_benchmark(growth SOURCES growth_benchmark.cpp LIBRARIES server_harness)
target_compile_definitions(benchmark_growth PRIVATE LEAPER_PROGRAM="$<TARGET_FILE:leaper>")
target_compile_options(benchmark_growth PRIVATE $<$<CONFIG:Release>:-O1>)
add_dependencies(benchmark_growth leaper)
