leaper_test(proof THREADED PROGRAM SLOW SOURCES proof_test.cpp region_test.cpp solve_test.cpp LIBRARIES Leaper::tb_proof)
leaper_benchmark(proofs SOURCES benchmark.cpp LIBRARIES Leaper::api Leaper::tb_proof)
