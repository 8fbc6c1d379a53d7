"""The open analysis, its history, and the jobs that work on it."""
