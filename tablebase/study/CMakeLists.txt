leaper_library(tb_study HOT
  SOURCES export.cpp statistics.cpp table_values.cpp verify.cpp zugzwang.cpp
  PUBLIC Leaper::tb_generate Leaper::tb_probe
  PRIVATE fmt::fmt
)
