"""The values that fitting produces, all in the file's own units, for K components and d columns."""

from dataclasses import dataclass

import numpy as np

from core.settings.choices import Family
from core.support.arrays import Floats, Integers
from core.support.messages import Note
from core.support.progress import Preview


@dataclass(frozen=True, eq=False)
class MixtureModel:
    family: Family
    weights: Floats
    """(K,)."""
    means: Floats
    """(K, d)."""
    covariances: Floats
    """(K, d, d), or only the (K, d) variances in a diagonal family. A shared one is repeated K times."""

    @property
    def components(self) -> int:
        return len(self.weights)

    @property
    def columns(self) -> int:
        return self.means.shape[1]

    @property
    def is_diagonal(self) -> bool:
        return self.covariances.ndim == 2

    @property
    def variances(self) -> Floats:
        """(K, d)."""
        return self.covariances if self.is_diagonal else self.covariances.diagonal(axis1=1, axis2=2)

    def covariance(self, component: int) -> Floats:
        """One component's full matrix, (d, d)."""
        return np.diag(self.covariances[component]) if self.is_diagonal else self.covariances[component]

    def covariances_along(self, axes: Floats) -> Floats:
        """(K, m, m), for (m, d) `axes`."""
        return (axes * self.covariances[:, None] if self.is_diagonal else axes @ self.covariances) @ axes.T

    def draw(self, count: int, random: np.random.Generator) -> tuple[Floats, Integers]:
        """(count, d) new rows, in the order of their components, and each row's component."""
        counts = random.multinomial(count, self.weights / self.weights.sum())
        rows = np.concatenate([self.draw_from(k, size, random) for k, size in enumerate(counts)])
        return rows, np.repeat(np.arange(self.components), counts)

    def draw_from(self, component: int, count: int, random: np.random.Generator) -> Floats:
        """(count, d) new rows from one component."""
        deviations = np.sqrt(self.variances[component])
        noise = random.standard_normal((count, self.columns))
        if not self.is_diagonal:
            # Correlations, unlike covariances, keep their precision whatever the columns' units.
            correlations = self.covariances[component] / deviations / deviations[:, None]
            values, vectors = np.linalg.eigh(correlations)
            noise = noise @ (vectors * np.sqrt(values.clip(0)) @ vectors.T)
        return self.means[component] + noise * deviations


@dataclass(frozen=True, eq=False)
class Fit:
    mixture: MixtureModel
    log_likelihood: float
    """Summed over all rows."""
    bic: float
    aic: float
    icl: float
    converged: bool
    trace: tuple[float, ...]
    """The mean log-likelihood per row at each iteration."""


@dataclass(frozen=True)
class Candidate:
    """One point of the search for K."""

    family: Family
    components: int
    score: float
    """The chosen criterion, for all rows."""
    bic: float
    aic: float
    icl: float
    estimated: bool
    """The score was estimated from a subset of the rows."""
    converged: bool
    collapsed: bool
    """A component sits on a few repeated values, so this candidate cannot win."""


@dataclass(frozen=True, eq=False)
class Search:
    best: Fit
    candidates: tuple[Candidate, ...]
    notes: tuple[Note, ...]


@dataclass(frozen=True, eq=False)
class SearchSoFar(Preview):
    """What a search reports as `Progress.partial` while EM iterates."""

    mixture: MixtureModel
    candidates: tuple[Candidate, ...]
