"""From arrays to kept rows: fit a mixture, stratify by it, and draw."""

from dataclasses import dataclass, field
from typing import Self

from core.mixture.model import Search
from core.mixture.options import MixtureOptions
from core.mixture.posteriors import assign
from core.mixture.search import search
from core.sampling.draw import Sample, draw
from core.sampling.plan import Plan
from core.sampling.space import Space
from core.sampling.strata import Strata, stratify
from core.settings.choices import Method
from core.settings.declarations import DEFAULTS, Settings
from core.support.arrays import Floats, Integers
from core.support.progress import Checkpoint, portion, unwatched


@dataclass(frozen=True, kw_only=True)
class SieveOptions:
    method: Method = DEFAULTS.method
    bands: tuple[float, ...] = DEFAULTS.bands
    seed: int = DEFAULTS.seed
    mixture: MixtureOptions = field(default_factory=MixtureOptions)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        mixture = MixtureOptions.of(settings)
        return cls(method=settings.method, bands=settings.bands, seed=settings.seed, mixture=mixture)


@dataclass(frozen=True, eq=False)
class Fitted:
    search: Search
    component: Integers
    """(rows,) Each row's most probable component, from 0."""
    posterior: Floats
    """(rows,) That component's posterior."""

    def strata(self, bands: tuple[float, ...]) -> Strata:
        return stratify(self.component, self.posterior, self.search.best.mixture.components, bands)


@dataclass(frozen=True, eq=False)
class Sieved:
    fitted: Fitted
    strata: Strata
    sample: Sample


def fit(matrix: Floats, options: MixtureOptions, checkpoint: Checkpoint = unwatched) -> Fitted:
    found = search(matrix, options, portion(checkpoint, 0, 0.95))
    return Fitted(found, *assign(found.best.mixture, matrix, portion(checkpoint, 0.95, 1)))


def sieve(
    matrix: Floats,
    space: Space | None,
    plan: Plan,
    options: SieveOptions,
    checkpoint: Checkpoint = unwatched,
    fitted: Fitted | None = None,
) -> Sieved:
    """`matrix` is (rows, features) and finite. `space` has the same rows; `random` and `classic` need none.

    `fitted` is an earlier fit of the same matrix, which spares fitting again.
    """
    if fitted is None:
        fitted = fit(matrix, options.mixture, portion(checkpoint, 0, 0.5))
        checkpoint = portion(checkpoint, 0.5, 1)
    strata = fitted.strata(options.bands)
    return Sieved(fitted, strata, draw(options.method, strata, plan, space, options.seed, checkpoint))
