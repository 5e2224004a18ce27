set(parsers
  board certificate checkpoint engine_output formula network pgn policy position protocol resume
  settings table training_games
)
set(libraries Leaper::dialects Leaper::gadgets Leaper::match Leaper::tb_certificate Leaper::tb_study Leaper::training)

list(TRANSFORM parsers APPEND .cpp OUTPUT_VARIABLE sources)
leaper_test(fuzz_cases SOURCES cases_test.cpp edits.cpp ${sources} LIBRARIES ${libraries})

if(NOT LEAPER_SANITIZE MATCHES "fuzzer")
  return()
endif()

# Tracing the inner loops would take most of the time, and guide the fuzzer to no parser.
foreach(library search tb_solve)
  target_compile_options(leaper_${library} PRIVATE -fno-sanitize=fuzzer-no-link)
endforeach()
foreach(library eval puzzles_picture puzzles_survival puzzles_walk training)
  target_compile_options(leaper_${library} PRIVATE -fno-sanitize-coverage=trace-cmp)
endforeach()

add_library(fuzz_support STATIC edits.cpp ../support/temporary_directory.cpp)
target_link_libraries(fuzz_support PUBLIC ${libraries} fmt::fmt)
target_compile_options(fuzz_support PRIVATE -fno-sanitize=fuzzer-no-link)

foreach(parser IN LISTS parsers)
  add_executable(fuzz_${parser} libfuzzer_entry.cpp ${parser}.cpp)
  target_compile_definitions(fuzz_${parser} PRIVATE LEAPER_FUZZ_TARGET=fuzz_${parser})
  target_link_libraries(fuzz_${parser} PRIVATE fuzz_support)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${parser} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()
