"""Editors, the theme, captions, and what every plot and chart is built from."""
