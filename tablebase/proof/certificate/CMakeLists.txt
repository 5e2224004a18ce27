leaper_library(tb_certificate HOT
  SOURCES certificate.cpp checker.cpp region.cpp region_checker.cpp
  PUBLIC Leaper::tb_probe
  PRIVATE Leaper::system fmt::fmt
)
