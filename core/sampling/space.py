"""The standardised points on which the closeness of a sample to its original is measured."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.support.arrays import ColumnValues, Floats, Integers
from core.support.threads import parallel_map

_MOST_AXES_PER_CATEGORY = 12
_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True, eq=False)
class Space:
    points: Floats
    """Rows × axes, float32, centred. Each column of the table brings a variance of 1 over its axes."""


@dataclass(frozen=True, eq=False)
class _Axes:
    """Some of the axes: `coordinates` has an entry for each row or, with `codes`, for each level."""

    coordinates: Floats
    codes: Integers | None = None

    def of(self, rows: slice) -> Floats:
        return self.coordinates[rows if self.codes is None else self.codes[rows]]


def match_space(columns: Sequence[ColumnValues], rows: Integers) -> Space:
    """Learns from `rows` alone. Constant columns bring no axis."""
    by_column = parallel_map(lambda column: _column_axes(column[rows]), columns)
    parts = [axes for each in by_column for axes in each]
    points = np.empty((len(rows), sum(axes.coordinates.shape[1] for axes in parts)), np.float32)
    if parts:
        step = max(1024, _CELLS_AT_ONCE // points.shape[1])
        parallel_map(
            lambda chunk: np.concatenate([axes.of(chunk) for axes in parts], axis=1, out=points[chunk]),
            spans(len(rows), step),
        )
    return Space(points)


def spans(size: int, step: int) -> list[slice]:
    return [slice(start, start + step) for start in range(0, size, step)]


def _column_axes(values: ColumnValues) -> list[_Axes]:
    if values.dtype.kind == "f":
        return _number_axes(values)
    return _category_axes(values.astype(np.int32) + 1)


def _number_axes(values: Floats) -> list[_Axes]:
    """The standard scores, with gaps at the mean, and whether each cell is a number, missing or ±infinite."""
    finite = np.isfinite(values)
    if finite.all():
        return _score_axis(values)
    states = (np.isnan(values) + 2 * np.isposinf(values) + 3 * np.isneginf(values)).astype(np.int8)
    axes = _category_axes(states)
    for scores in _score_axis(values[finite]):
        filled = np.zeros((len(values), 1), np.float32)
        filled[finite] = scores.coordinates
        axes.append(_Axes(filled))
    return axes


def _score_axis(values: Floats) -> list[_Axes]:
    """Overwrites `values`."""
    low, high = values.min(initial=np.inf), values.max(initial=-np.inf)
    if low >= high:
        return []
    values /= max(-low, high)  # Or the squares of huge and tiny numbers would not be representable.
    values -= values.mean()
    values /= np.sqrt(np.einsum("i,i", values, values) / len(values))
    return [_Axes(values.astype(np.float32)[:, None])]


def _category_axes(codes: Integers) -> list[_Axes]:
    """Puts the levels equally far apart: exactly while they are few, and roughly when they are many."""
    counts = np.bincount(codes)
    present = np.flatnonzero(counts)
    if len(present) < 2:
        return []
    present = present[np.argsort(-counts[present], kind="stable")]
    corners = _simplex(min(len(present), _MOST_AXES_PER_CATEGORY + 1))
    others = np.random.default_rng(0).standard_normal((len(present) - len(corners), corners.shape[1]))
    others /= np.linalg.norm(others, axis=1, keepdims=True)
    places = np.zeros((len(counts), corners.shape[1]))
    places[present] = np.vstack([corners, others])
    shares = counts[:, None] / len(codes)
    places -= (shares * places).sum(axis=0)
    places /= np.sqrt((shares * places**2).sum())
    return [_Axes(places.astype(np.float32), codes)]


def _simplex(corners: int) -> Floats:
    """Unit vectors with equal distances between them, on one axis fewer than their number."""
    steps = np.arange(1, corners)
    contrasts = np.triu(np.ones((corners, corners - 1))) - np.eye(corners, corners - 1, -1) * steps
    return np.asarray(contrasts / np.sqrt(steps * (steps + 1) * (1 - 1 / corners)))
