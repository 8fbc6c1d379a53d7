"""Messages, errors, progress, limits, threads, compiling and atomic files."""
