leaper_subdirectories(support board record eval search training)
