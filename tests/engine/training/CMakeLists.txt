leaper_test(training THREADED
  SOURCES fit_test.cpp games_test.cpp search_trials_test.cpp
  LIBRARIES Leaper::training
)
