"""Every setting, and how it is typed."""
