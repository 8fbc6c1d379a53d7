"""Linear views of a table: its columns, its principal components, or what best separates its clusters."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from core.mixture.model import MixtureModel
from core.pictures.contours import log_densities
from core.pictures.layer import Part, spread_rows
from core.settings.choices import Family
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.threads import parallel_map

_CHUNK_CELLS = 300_000
_STUDIED_CELLS = 2_000_000
_STUDIED_ROWS = 10_000
_FEWEST_STUDIED = 500
_MOST_DIRECTIONS = 200
_JUDGED_ROWS = 1_200
_CANDIDATE_AXES = 5
_GRID = 30
_FEWEST_DIRECTIONS = 10
_ROWS_PER_DIRECTION = 10
_CLIP = 6.0
"""Standard deviations. Farther values would turn an axis towards a handful of outliers."""


@dataclass(frozen=True, eq=False)
class Projection:
    axes: Floats
    """One row per axis of the picture, one column per modelled column."""
    origin: Floats
    labels: tuple[Message | str, ...]
    """A plain string is the name of a column, shown in its own units."""

    spreads: Floats | None = None
    """Of the columns that derived axes are made of."""

    @property
    def shows_columns(self) -> bool:
        return self.spreads is None

    def apply(self, matrix: Floats, part: Part = slice(None)) -> Floats:
        """One row per axis, one column per row of that part of the matrix."""
        if self.shows_columns:
            return np.array([matrix[part, column] for column in self.axes.argmax(axis=1)], float)
        listed = None if isinstance(part, slice) else part
        source = matrix[part] if listed is None else matrix
        points = np.empty((len(self.axes), len(source if listed is None else listed)))
        step, shift = max(_CHUNK_CELLS // matrix.shape[1], 1), (self.axes @ self.origin)[:, None]

        def fill(start: int) -> None:
            chunk = slice(start, start + step)
            rows = source[chunk if listed is None else listed[chunk]]
            np.subtract(self.axes @ rows.T, shift, out=points[:, chunk])

        parallel_map(fill, range(0, points.shape[1], step))
        return points

    def loadings(self, axis: int) -> list[tuple[int, float]]:
        """A derived axis's columns and their weights once standardised, heaviest first and of unit length."""
        if self.spreads is None or not self.axes[axis].any():
            return []
        weights = self.axes[axis] * self.spreads
        weights /= np.linalg.norm(weights)
        order = np.argsort(-np.abs(weights), kind="stable")
        return [(int(column), float(weights[column])) for column in order if weights[column]]

    def marginal(self, mixture: MixtureModel) -> MixtureModel:
        """The exact distribution of the projected mixture."""
        means = (mixture.means - self.origin) @ self.axes.T
        return MixtureModel(Family.FULL, mixture.weights, means, mixture.covariances_along(self.axes))


def column_view(names: Sequence[str], chosen: Sequence[int]) -> Projection:
    axes = (np.arange(len(names)) == np.array(chosen)[:, None]).astype(float)
    return Projection(axes, np.zeros(len(names)), tuple(names[index] for index in chosen))


def principal_view(matrix: Floats, dimensions: int) -> Projection:
    """Of the standardised columns, so that units do not matter."""
    study = _Study(matrix)
    variances, directions = study.principal()
    shares = variances / max(float(study.standardised.var(axis=0).sum()), 1e-300)
    labels = [
        Message("Principal component {number} ({share:.0%})", number=index + 1, share=shares[index])
        for index in range(dimensions)
    ]
    return study.projection(directions[:dimensions], labels)


def separating_view(matrix: Floats, component: Integers, dimensions: int) -> Projection:
    """Of the discriminant and principal axes, those on which the clusters are most easily told apart."""
    study = _Study(matrix)
    _, cluster = np.unique(component[study.rows], return_inverse=True)
    if not cluster.any():
        return principal_view(matrix, dimensions)
    candidates = _candidate_axes(study, cluster)
    judged = spread_rows(len(cluster), _JUDGED_ROWS)
    judge = _Judge(candidates @ study.standardised[judged].T, cluster[judged])

    def merit(axes: tuple[int, ...]) -> float:
        # Among views that separate equally well, the leading discriminants win.
        return judge.score(list(axes)) - 0.004 * sum(axes)

    chosen = max(combinations(range(len(candidates)), 2), key=merit)
    axes: tuple[int, ...] = chosen
    if dimensions == 3:
        axes = max(((*chosen, third) for third in range(len(candidates)) if third not in chosen), key=merit)
    labels = [Message("Separating axis {number}", number=index + 1) for index in range(dimensions)]
    return study.projection(candidates[list(axes)], labels)


def full_limits(points: Floats) -> Floats:
    """The lowest and highest value to show on each axis, with a margin."""
    return _padded(points.min(axis=1), points.max(axis=1))


def bulk_limits(points: Floats) -> Floats:
    """Like `full_limits`, without the outliers that would squash the rest."""
    ends = np.array([_bulk(values) for values in points])
    return _padded(ends[:, 0], ends[:, 1])


def _bulk(values: Floats) -> tuple[float, float]:
    ordered = np.sort(values[spread_rows(len(values), _STUDIED_ROWS)])

    def inner(tail: float) -> tuple[float, float]:
        cut = int(np.ceil(tail * len(ordered))) if len(ordered) >= 10 else 0
        return ordered[cut], ordered[-1 - cut]

    low, high = inner(0.05)
    for tail in (0.02, 0.005):
        wider_low, wider_high = inner(tail)
        if high == low or wider_high - wider_low <= 8 * (high - low):
            low, high = wider_low, wider_high
    reach = 0.5 * (high - low) if high > low else np.inf
    lowest, highest = values.min(), values.max()
    # The view stretches to show the last row, but not towards a tail that it cannot show anyway.
    near = ordered[(ordered >= low - reach / 8) & (ordered <= high + reach / 8)]
    return float(lowest if lowest >= low - reach else near[0]), float(
        highest if highest <= high + reach else near[-1]
    )


def _padded(low: Floats, high: Floats) -> Floats:
    margin = np.where(high > low, 0.06 * (high - low), np.maximum(0.5, 0.01 * np.abs(high)))
    return np.column_stack([low - margin, high + margin])


class _Study:
    """Enough standardised rows to choose axes from."""

    def __init__(self, matrix: Floats) -> None:
        self.rows = spread_rows(
            len(matrix), min(_STUDIED_ROWS, max(_FEWEST_STUDIED, _STUDIED_CELLS // matrix.shape[1]))
        )
        values = np.asfortranarray(matrix[self.rows], float)
        unclipped_spread = values.std(axis=0)
        for _ in range(3):
            reach = _CLIP * values.std(axis=0)
            middle = values.mean(axis=0)
            np.clip(values, middle - reach, middle + reach, out=values)
        self.centre = values.mean(axis=0)
        # Clipping all but erases a column that is nearly always the same: keep its rare values in bounds.
        varied = (values != np.median(values[:999], axis=0)).mean(axis=0) > 0.05
        spread = np.where(varied, values.std(axis=0), unclipped_spread)
        self.scale = np.where(spread > 1e-13 * np.abs(self.centre), spread, np.inf)
        self.standardised = (values - self.centre) / self.scale

    def principal(self) -> tuple[Floats, Floats]:
        """Falling variances, and their directions as rows. Only the leading ones of a wide table."""
        values, basis = self.standardised, None
        if values.shape[1] > _MOST_DIRECTIONS:
            # Subspace iteration, which never holds a matrix of columns × columns.
            basis = np.random.default_rng(0).normal(size=(values.shape[1], _MOST_DIRECTIONS // 3))
            for _ in range(4):
                basis = np.linalg.qr(values.T @ (values @ basis))[0]
            values = values @ basis
        variances, directions = np.linalg.eigh(values.T @ values / len(values))
        return np.maximum(variances[::-1], 0), (directions if basis is None else basis @ directions).T[::-1]

    def projection(self, directions: Floats, labels: Sequence[Message]) -> Projection:
        # An eigenvector's sign is arbitrary: fix it, so that the picture does not flip.
        signs = np.sign(directions[np.arange(len(directions)), np.abs(directions).argmax(axis=1)])
        # An axis along which no row varies would show nothing but rounding errors.
        signs *= (self.standardised @ directions.T).var(axis=0) > 1e-12
        spreads = np.where(np.isfinite(self.scale), self.scale, 0)
        return Projection(directions * signs[:, None] / self.scale, self.centre, tuple(labels), spreads)


def _candidate_axes(study: _Study, cluster: Integers) -> Floats:
    """Uncorrelated axes of about unit variance: Fisher's discriminants, then the widest of the rest."""
    # With few rows to a column, some direction separates any clusters perfectly by chance.
    trusted = max(_FEWEST_DIRECTIONS, len(cluster) // _ROWS_PER_DIRECTION)
    variances, directions = (each[:trusted] for each in study.principal())
    # The ridge keeps axes off directions in which the rows barely vary.
    whitening = directions / np.sqrt(variances + 0.05)[:, None]
    shares = np.bincount(cluster) / len(cluster)
    means = np.array([study.standardised[cluster == each].mean(axis=0) for each in range(len(shares))])
    between = np.sqrt(shares)[:, None] * means @ whitening.T
    discriminants = np.linalg.svd(between, full_matrices=False)[2][: min(len(shares) - 1, _CANDIDATE_AXES)]
    widest = np.eye(min(len(variances), 3), len(variances))
    return np.linalg.qr(np.vstack([discriminants, widest]).T)[0].T @ whitening


class _Judge:
    """Scores views that are made of some of the candidate axes."""

    def __init__(self, points: Floats, cluster: Integers) -> None:
        limits = bulk_limits(points)
        self._points = (points - limits[:, :1]) / np.diff(limits)
        _, self._cluster, self._sizes = np.unique(cluster, return_inverse=True, return_counts=True)
        members = [self._points[:, self._cluster == each] for each in range(len(self._sizes))]
        self._means = np.array([each.mean(axis=1) for each in members])
        # Detail far finer than the picture separates nothing to the eye.
        blur = 0.02**2 * np.eye(len(points))
        self._covariances = np.array(
            [np.cov(each, bias=True) * (1 + 1e-9 * np.eye(len(each))) + blur for each in members]
        )

    def score(self, axes: list[int]) -> float:
        """The mean probability that one Gaussian per cluster gives to each point's own cluster.

        A view loses for the rows that it leaves out, and gains a little for spreading out the rest.
        """
        points, covariances = self._points[axes], self._covariances[:, axes][:, :, axes]
        logs = log_densities(
            MixtureModel(Family.FULL, self._sizes / 1, self._means[:, axes], covariances), points
        )
        odds = np.exp(np.maximum(logs - logs.max(axis=0), -50))
        told_apart = odds[self._cluster, np.arange(points.shape[1])] / odds.sum(axis=0)
        in_view = ((points >= 0) & (points < 1)).all(axis=0)
        cells = [_GRID, 1] @ (points[:2, in_view] * _GRID).astype(int)
        filled = np.count_nonzero(np.bincount(cells)) / min(points.shape[1], _GRID**2 / 2)
        return float(told_apart.mean() - 2 * (1 - in_view.mean()) + 0.2 * filled)
