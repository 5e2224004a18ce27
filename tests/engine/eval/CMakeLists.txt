leaper_test(eval
  SOURCES evaluator_test.cpp network_test.cpp policy_test.cpp win_chances_test.cpp
  LIBRARIES Leaper::system Leaper::eval PkgConfig::hwy
)
