leaper_test(eval SOURCES evaluator_test.cpp LIBRARIES leaper_eval)
