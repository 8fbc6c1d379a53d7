"""All that differs between the four covariance families.

They are mclust's VVV, VVI, EEE and EEI (Celeux and Govaert, "Gaussian parsimonious clustering models", 1995).
`parameters` are (K, parts, d), as layout.py describes.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import override

import numpy as np

from core.mixture.layout import CROSS, DIAGONAL, HEAD, MEAN
from core.mixture.model import MixtureModel
from core.settings.choices import Family
from core.support.arrays import Floats

TINY = 1e-300
"""Stands in for a weight or a variance of 0, whose logarithm is not finite."""


@dataclass(frozen=True)
class CovarianceFamily(ABC):
    name: Family
    shared: bool
    """All components have the same covariance."""

    @abstractmethod
    def cross_parts(self, columns: int) -> int:
        """How many rows of the covariance matrix are held, beside its diagonal."""

    @abstractmethod
    def rows_that_fit_exactly(self, columns: int, margin: float = 1.0) -> int:
        """So few rows fit one covariance all but perfectly, and say nothing about its shape."""

    @abstractmethod
    def add_products(self, component: Floats, deviations: Floats) -> None:
        """Adds the sums of products of (n, d) `deviations` to one component's (parts, d) parameters."""

    @abstractmethod
    def whiten(self, standardised: Floats, parameters: Floats, factor: Floats, pivots: Floats) -> Floats:
        """(n, d) rows of unit variance, without one component's correlations. `factor` is its density."""

    @abstractmethod
    def _write(self, parameters: Floats, covariances: Floats) -> None: ...

    @abstractmethod
    def _read(self, parameters: Floats) -> Floats: ...

    @property
    def diagonal(self) -> CovarianceFamily:
        """This family without correlations."""
        return FAMILIES[Family.SHARED_DIAGONAL if self.shared else Family.DIAGONAL]

    @property
    def unshared(self) -> CovarianceFamily:
        """This family with a covariance for each component."""
        return FAMILIES[Family.DIAGONAL if self is self.diagonal else Family.FULL]

    def free_parameters(self, components: int, columns: int) -> int:
        """Weights, means and covariances: the p of BIC and AIC."""
        covariance = columns + self.cross_parts(columns) * (columns - 1) // 2
        return components - 1 + components * columns + covariance * (1 if self.shared else components)

    def zeros(self, components: int, columns: int) -> Floats:
        return np.zeros((components, CROSS + self.cross_parts(columns), columns))

    def pooled(self, parameters: Floats) -> Floats:
        """Where the covariance is shared, gives every component the weighted mean of them all, in place."""
        if self.shared:
            parameters[:, DIAGONAL:] = np.tensordot(parameters[:, HEAD, 0], parameters[:, DIAGONAL:], 1)
        return parameters

    def anchor(self, parameters: Floats) -> int:
        """The component from which rows are whitened once for all components, or -1."""
        return -1

    def pack(self, mixture: MixtureModel) -> Floats:
        parameters = self.zeros(mixture.components, mixture.columns)
        parameters[:, HEAD, 0] = np.maximum(mixture.weights, TINY)
        parameters[:, MEAN] = mixture.means
        parameters[:, DIAGONAL] = mixture.variances
        self._write(parameters, mixture.covariances)
        return parameters

    def unpack(self, parameters: Floats) -> MixtureModel:
        weights, means = parameters[:, HEAD, 0].copy(), parameters[:, MEAN].copy()
        return MixtureModel(self.name, weights, means, self._read(parameters))


class _Diagonal(CovarianceFamily):
    @override
    def cross_parts(self, columns: int) -> int:
        return 0

    @override
    def rows_that_fit_exactly(self, columns: int, margin: float = 1.0) -> int:
        return 3

    @override
    def add_products(self, component: Floats, deviations: Floats) -> None:
        component[DIAGONAL] += np.einsum("ij,ij->j", deviations, deviations)

    @override
    def whiten(self, standardised: Floats, parameters: Floats, factor: Floats, pivots: Floats) -> Floats:
        return standardised

    @override
    def _write(self, parameters: Floats, covariances: Floats) -> None:
        pass

    @override
    def _read(self, parameters: Floats) -> Floats:
        return parameters[:, DIAGONAL].copy()


class _Full(CovarianceFamily):
    @override
    def cross_parts(self, columns: int) -> int:
        return columns

    @override
    def rows_that_fit_exactly(self, columns: int, margin: float = 1.0) -> int:
        return max(3, int((columns + 1) * margin))  # The corners of a simplex.

    @override
    def add_products(self, component: Floats, deviations: Floats) -> None:
        self.diagonal.add_products(component, deviations)
        component[CROSS:] += deviations.T @ deviations

    @override
    def whiten(self, standardised: Floats, parameters: Floats, factor: Floats, pivots: Floats) -> Floats:
        cholesky = (np.tril(factor[CROSS:], -1) + np.eye(len(pivots))) * np.sqrt(pivots)
        return standardised @ np.linalg.inv(cholesky / np.sqrt(parameters[DIAGONAL])[:, None]).T

    @override
    def anchor(self, parameters: Floats) -> int:
        # Measuring from the heaviest component keeps a far outlier from costing the others their precision.
        return int(parameters[:, HEAD, 0].argmax()) if self.shared else -1

    @override
    def _write(self, parameters: Floats, covariances: Floats) -> None:
        parameters[:, CROSS:] = np.triu(covariances, 1)

    @override
    def _read(self, parameters: Floats) -> Floats:
        upper = np.triu(parameters[:, CROSS:], 1)
        covariances = upper + upper.mT
        np.einsum("kii->ki", covariances)[:] = parameters[:, DIAGONAL]
        return covariances


FAMILIES: dict[Family, CovarianceFamily] = {
    family.name: family
    for family in (
        _Full(Family.FULL, shared=False),
        _Diagonal(Family.DIAGONAL, shared=False),
        _Full(Family.SHARED_FULL, shared=True),
        _Diagonal(Family.SHARED_DIAGONAL, shared=True),
    )
}
