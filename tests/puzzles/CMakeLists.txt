leaper_test(puzzles
  SOURCES picture_test.cpp survival_test.cpp walk_test.cpp
  LIBRARIES Leaper::puzzles_picture PkgConfig::hwy PNG::PNG
)

leaper_benchmark(puzzles SOURCES benchmark.cpp LIBRARIES Leaper::puzzles_picture)
