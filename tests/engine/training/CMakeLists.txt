leaper_test(training THREADED
  SOURCES fit_policy_test.cpp fit_test.cpp games_test.cpp search_trials_test.cpp
  LIBRARIES Leaper::training
)
