leaper_cli_family(train
  SOURCES book.cpp fit.cpp fitting.cpp generate.cpp policy.cpp search.cpp train.cpp wdl.cpp
  PRIVATE Leaper::io Leaper::system Leaper::training
)
