leaper_library(eval HOT
  SOURCES
    built_in.cpp evaluator.cpp win_chances.cpp
    network/network.cpp network/network_evaluator.cpp
    policy/inputs.cpp policy/policy.cpp
    handcrafted/walking.cpp handcrafted/handcrafted.cpp
  SEPARATE network/kernels.cpp policy/predictor.cpp
  PUBLIC Leaper::board Leaper::support
  PRIVATE Leaper::system fmt::fmt PkgConfig::hwy
)

include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
leaper_embed(leaper_eval leaper::embedded_weights network/default.lnn policy/default.lpn)
