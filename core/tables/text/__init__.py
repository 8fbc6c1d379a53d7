"""Delimited text as bytes, which its readers and its writer share."""
