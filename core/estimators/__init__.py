"""Gaussieve for Python: the sampler and the mixture as scikit-learn estimators."""
