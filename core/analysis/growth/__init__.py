"""Enlarging a class with made rows."""
