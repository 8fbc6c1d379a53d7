"""The sample beside its original."""
