leaper_subdirectories(session dialects web transport transport/net match cli)
