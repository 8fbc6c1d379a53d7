"""The values that fitting produces, all in the file's own units."""

from dataclasses import dataclass

from core.settings.choices import Family
from core.support.arrays import Floats
from core.support.messages import Note
from core.support.progress import Preview


@dataclass(frozen=True, eq=False)
class MixtureModel:
    family: Family
    weights: Floats
    means: Floats
    covariances: Floats
    """K full matrices, whatever the family."""

    @property
    def components(self) -> int:
        return len(self.weights)

    @property
    def variances(self) -> Floats:
        """Components × columns."""
        return self.covariances.diagonal(axis1=1, axis2=2)

    def covariance(self, component: int) -> Floats:
        """One component's full matrix, columns × columns."""
        return self.covariances[component]

    def covariances_along(self, axes: Floats) -> Floats:
        """Components × m × m, for m × columns `axes`."""
        return axes @ self.covariances @ axes.T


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
