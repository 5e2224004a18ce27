leaper_subdirectories(session commands dialects web transport transport/net match cli)
