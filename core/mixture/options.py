"""How a mixture is fitted."""

from dataclasses import dataclass, fields
from typing import Self

from core.settings.choices import Criterion, Family
from core.settings.declarations import DEFAULTS, Settings


@dataclass(frozen=True, kw_only=True)
class MixtureOptions:
    """The settings that a fit depends on. None means automatic. docs/mixture.md explains each."""

    components: tuple[int, int] = DEFAULTS.components
    criterion: Criterion = DEFAULTS.criterion
    covariance: Family | None = DEFAULTS.covariance
    regularization: float | None = DEFAULTS.regularization
    restarts: int | None = DEFAULTS.restarts
    tolerance: float | None = DEFAULTS.tolerance
    max_iterations: int = DEFAULTS.max_iterations
    seed: int = DEFAULTS.seed

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(**{option.name: getattr(settings, option.name) for option in fields(cls)})
