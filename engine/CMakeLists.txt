leaper_subdirectories(board record eval search)
