leaper_library(training HOT
  SOURCES
    game_file.cpp generate.cpp self_play.cpp start_position.cpp
    data_set.cpp fit.cpp learner.cpp matrix.cpp samples.cpp
    fit_policy.cpp move_set.cpp
    book.cpp compare.cpp fit_win_model.cpp trial.cpp tune.cpp
  SEPARATE gradient.cpp
  PUBLIC Leaper::search Leaper::support
  PRIVATE Leaper::rating Leaper::system fmt::fmt PkgConfig::hwy Threads::Threads
)
