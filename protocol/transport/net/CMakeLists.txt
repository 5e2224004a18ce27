leaper_library(net
  SOURCES address.cpp relay.cpp socket.cpp token.cpp
  PRIVATE Leaper::board fmt::fmt
)
