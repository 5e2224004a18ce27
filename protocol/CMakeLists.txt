leaper_subdirectories(session dialects web transport match cli)
