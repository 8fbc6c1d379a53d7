"""The parameters that both estimators have, and their way into `Settings`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from core.settings.declarations import DEFAULTS, Settings


@dataclass(kw_only=True, eq=False, repr=False)
class MixtureParameters(BaseEstimator):
    components: int | tuple[int, int] | range | str = "auto"
    criterion: str = DEFAULTS.criterion.value
    covariance: str = str(DEFAULTS.covariance)
    regularization: float | None = None
    restarts: int | None = None
    tolerance: float | None = None
    max_iterations: int = DEFAULTS.max_iterations
    random_state: int | np.random.RandomState | np.random.Generator | None = DEFAULTS.seed

    def _settings(self, **overrides: Any) -> Settings:
        given = self.get_params() | overrides
        seed = given.pop("random_state")
        if seed is None or isinstance(seed, np.random.RandomState | np.random.Generator):
            seed = np.random.default_rng(seed).integers(2**31)
        if isinstance(span := self.components, range) and span and span.step == 1:
            given["components"] = span[0], span[-1]
        for name, value in given.items():
            if isinstance(value, np.ndarray):
                given[name] = value.tolist()
            elif value is None and getattr(DEFAULTS, name) == ():
                given[name] = ()
        return Settings(**given, seed=seed)
