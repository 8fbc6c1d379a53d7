"""The analysis: no Qt, and nothing from the application."""

VERSION = "0.2.0"
