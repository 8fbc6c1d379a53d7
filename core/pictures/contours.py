"""The lines that stand for a projected mixture: density contours, ellipses and curves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.mixture.model import MixtureModel
from core.pictures.scales import LogScale
from core.support.arrays import Floats

SHARES = (0.5, 0.8, 0.95, 0.99)
_FAINT_SHARE = 0.999
ELLIPSE_SHARE = 0.95
_RAYS = 8
_ALONG_RAYS = np.concatenate([np.linspace(0, 6, 19), np.geomspace(7, 1e4, 10)])
"""Standard deviations from a component's mean, at which to look for a line."""


@dataclass(frozen=True, eq=False)
class Contour:
    share: float
    """Of the rows, inside the lines."""
    lines: tuple[Floats, ...]
    """Each has a row of x and a row of y."""


def log_densities(mixture: MixtureModel, points: Floats) -> Floats:
    """Of each weighted component, at points given as one row per axis."""
    factors = np.linalg.cholesky(mixture.covariances)
    heights = np.log(np.maximum(mixture.weights, 1e-300)) - len(points) * np.log(2 * np.pi) / 2
    heights -= np.log(factors.diagonal(axis1=1, axis2=2)).sum(axis=1)
    logs = np.empty((mixture.components, points.shape[1]))
    for index, whitening in enumerate(np.linalg.inv(factors)):
        steps = whitening @ (points - mixture.means[index][:, None])
        logs[index] = heights[index] - np.einsum("ij,ij->j", steps, steps) / 2
    return logs


def log_density(mixture: MixtureModel, points: Floats) -> Floats:
    logs = log_densities(mixture, points)
    highest = logs.max(axis=0)
    # Without the floor, exp would spend its time on results too small to matter.
    return highest + np.log(np.exp(np.maximum(logs - highest, -50)).sum(axis=0))


def drawable(mixture: MixtureModel, spans: Floats) -> MixtureModel:
    """On the first axes only, with a width too small to see added to components that have none."""
    count = len(spans)
    covariances = mixture.covariances[:, :count, :count]
    covariances = covariances * (1 + 1e-8 * np.eye(count)) + np.diag((1e-6 * spans) ** 2)
    return MixtureModel(mixture.family, mixture.weights, mixture.means[:, :count], covariances)


def contours(mixture: MixtureModel, points: Floats, shares: Sequence[float] = ()) -> tuple[Contour, ...]:
    """Lines of equal density of a mixture in the plane, around the given or suitable shares of the points."""
    from core.pictures.tracing import trace  # Only here, so that importing this module loads no Numba.

    if not points.shape[1]:
        return ()
    at_points = log_density(mixture, points)
    if not shares:
        # A small component might otherwise have no line at all.
        faint = log_density(mixture, mixture.means.T).min() < np.quantile(at_points, 1 - SHARES[-1]) + 0.5
        wanted = np.array((*SHARES, _FAINT_SHARE) if faint else SHARES)
        # Repeated rows can give several shares the same line, which then stands for the largest.
        shares = wanted[np.diff(np.quantile(at_points, 1 - wanted), append=-np.inf) < -1e-9].tolist()
    levels = np.quantile(at_points, 1 - np.array(shares))
    precisions = np.linalg.inv(mixture.covariances)
    peaks = log_densities(mixture, mixture.means.T).diagonal()
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    directions = np.linalg.cholesky(mixture.covariances) @ np.array([np.cos(angles), np.sin(angles)])
    rays = mixture.means[:, None, None] + directions.mT[:, :, None] * _ALONG_RAYS[:, None]
    on_rays = log_density(mixture, rays.reshape(-1, 2).T).reshape(rays.shape[:-1])

    def lines(level: float) -> tuple[Floats, ...]:
        inside, nearer, farther = on_rays > level, rays[:, :, :-1], rays[:, :, 1:]
        leaving, entering = inside[..., :-1] & ~inside[..., 1:], ~inside[..., :-1] & inside[..., 1:]
        brackets = np.block([[nearer[leaving], farther[leaving]], [farther[entering], nearer[entering]]])
        return trace(mixture.means, precisions, peaks - level, brackets)

    return tuple(Contour(share, lines(level)) for share, level in zip(shares, levels, strict=True))


def only(mixture: MixtureModel, components: Sequence[int]) -> MixtureModel:
    """Their weights stay as they are."""
    kept = list(components)
    return MixtureModel(mixture.family, mixture.weights[kept], mixture.means[kept], mixture.covariances[kept])


def curves(mixture: MixtureModel, scale: LogScale | None, low: float, high: float) -> tuple[Floats, Floats]:
    """Places on a line, close enough for even a narrow component, and each component's density at them."""
    near_means: Floats = mixture.means + np.sqrt(mixture.covariances[:, 0]) * np.linspace(-5, 5, 61)
    near_means = scale.place(near_means) if scale else near_means
    places = np.union1d(np.linspace(low, high, 300), near_means.clip(low, high))
    values = scale.value(places) if scale else places
    return places, np.exp(log_densities(mixture, values[None])) * (scale.stretch(values) if scale else 1)


def ellipse(mean: Floats, covariance: Floats) -> Floats:
    """The outline that holds `ELLIPSE_SHARE` of a Gaussian in the plane."""
    variances, directions = np.linalg.eigh(covariance)
    radii = np.sqrt(-2 * np.log(1 - ELLIPSE_SHARE) * np.maximum(variances, 0))
    angles = np.linspace(0, 2 * np.pi, 97)
    return mean[:, None] + directions * radii @ np.array([np.cos(angles), np.sin(angles)])
