"""The fitted clusters at work: their names and profiles, and the rows of another file."""
