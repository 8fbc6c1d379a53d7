"""What sampling does to a classifier."""
