leaper_subdirectories(index solve file probe generate study)
