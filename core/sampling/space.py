"""The standardised points on which the closeness of a sample to its original is measured."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.sampling.marginals import (
    MOST_BINS,
    Marginal,
    category_marginal,
    number_marginal,
    ordinary_range,
    write_bins,
)
from core.support.arrays import ColumnValues, Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched
from core.support.scratch import spans
from core.support.threads import parallel_map

_SCALING = Message("Putting the columns on one scale")
_MOST_AXES_PER_CATEGORY = 12
_RARE_LEVEL, _RARE_SCATTER = 0.005, 0.2
"""Rarer levels huddle together. Each far from all others, they would pass for outliers and be dropped."""
_LEAST_ORDINARY_SPREAD = 0.25
"""Along a much narrower axis, matching prefers the central rows, and the column shrinks."""
_GLIMPSED_ROWS = 2**16
_CELLS_AT_ONCE = 2**19


@dataclass(frozen=True, eq=False)
class Space:
    points: Floats
    """(rows, axes) float32, about centred. Each column brings a variance of about 1 over its axes."""
    marginals: tuple[Marginal, ...] = ()
    """One for each column that varies."""
    bins: Integers | None = None
    """(rows, marginals) uint16."""


@dataclass(frozen=True, eq=False)
class _Encoding:
    values: ColumnValues
    axes: int
    marginal: Marginal
    write: Callable[[ColumnValues, Floats, Integers], None]
    """Given some cells, fills their (axes, cells) coordinates and their bins."""


def match_space(columns: Sequence[ColumnValues], rows: Integers, checkpoint: Checkpoint = unwatched) -> Space:
    """Learns from `rows` alone. Constant columns bring no axis."""

    def pulse() -> None:
        checkpoint(Progress(_SCALING))

    def learn(values: ColumnValues) -> _Encoding:
        return (_encode_numbers if values.dtype.kind == "f" else _encode_category)(values, rows, pulse)

    encodings = [encoding for encoding in parallel_map(learn, columns) if encoding.axes]
    stops = np.cumsum([0, *(encoding.axes for encoding in encodings)])
    points = np.empty((len(rows), stops[-1]), np.float32)
    bins = np.empty((len(rows), len(encodings)), np.uint16)

    def fill(span: slice) -> None:
        pulse()
        across, binned = np.empty_like(points[span].T, order="C"), np.empty_like(bins[span].T, order="C")
        for index, encoding in enumerate(encodings):
            encoding.write(
                encoding.values[rows[span]], across[stops[index] : stops[index + 1]], binned[index]
            )
        points[span], bins[span] = across.T, binned.T

    parallel_map(fill, spans(len(rows), max(2048, _CELLS_AT_ONCE // max(stops[-1], 1))))
    return Space(points, tuple(encoding.marginal for encoding in encodings), bins)


def _encode_numbers(values: Floats, rows: Integers, pulse: Callable[[], None]) -> _Encoding:
    """The standard scores, with gaps at the mean, and whether each cell is a number, missing or ±infinite.

    A sentinel, a typo or a heavy tail squeezes the ordinary cells' scores together, so those are stretched.
    """
    states, moments = np.zeros(4, np.int64), []
    for span in spans(len(rows), 2**17):
        pulse()
        cells = values[rows[span]]
        if not (finite := np.isfinite(cells)).all():
            states += np.bincount(_states(cells[~finite]), minlength=4)
            cells = cells[finite]
        if len(cells):
            states[0] += len(cells)
            moments.append((len(cells), *_mean_and_deviation(cells)))
    mean, deviation = _pooled(*np.array(moments).T) if moments else (0.0, 0.0)
    state_places = _level_places(states)

    glimpsed = rows
    if len(rows) > _GLIMPSED_ROWS:
        glimpsed = rows[np.sort(np.random.default_rng(0).integers(len(rows), size=_GLIMPSED_ROWS))]
    ordered = np.sort(values[glimpsed].astype(np.float64, copy=False))
    ordered = ordered[np.isfinite(ordered)]
    low, high = ordinary_range(ordered) if len(ordered) else (0.0, 0.0)
    ordinary, scores = (ordered >= low) & (ordered <= high), np.full(len(ordered), np.nan)
    centre, spread = _mean_and_deviation(ordered[ordinary]) if low < high else (0.0, 0.0)
    if spread:
        scores[ordinary] = _standardised(ordered[ordinary], centre, spread)
    marginal, edges = number_marginal(ordered, scores)
    stretch = max(0.0, _LEAST_ORDINARY_SPREAD - spread / deviation) if spread and deviation else 0.0

    def write(cells: Floats, axes: Floats, bins: Integers) -> None:
        cells = cells.astype(np.float64, copy=False)
        write_bins(cells, edges, bins)
        if deviation:
            axes[-1] = _standardised(cells, mean, deviation)
            if stretch:
                axes[-1] += stretch * _standardised(cells.clip(low, high), centre, spread)
            if state_places.size:
                axes[-1, ~np.isfinite(cells)] = 0
        if state_places.size:
            axes[: state_places.shape[1]] = state_places[_states(cells)].T

    return _Encoding(values, state_places.shape[1] + bool(deviation), marginal, write)


def _states(cells: Floats) -> Integers:
    return np.asarray(np.isnan(cells) + 2 * np.isposinf(cells) + 3 * np.isneginf(cells))


def _standardised(cells: Floats, mean: float, deviation: float) -> Floats:
    return cells / deviation - mean / deviation


def _mean_and_deviation(cells: Floats) -> tuple[float, float]:
    low, high = float(cells.min()), float(cells.max())
    if low == high:
        return low, 0.0
    unit = max(-low, high)  # Or the squares of huge and tiny numbers would not be representable.
    scaled = cells / np.float64(unit)
    scaled -= (mean := scaled.mean())
    return float(mean * unit), float(np.sqrt(np.einsum("i,i", scaled, scaled) / len(cells)) * unit)


def _pooled(sizes: Floats, means: Floats, deviations: Floats) -> tuple[float, float]:
    unit, shares = max(np.abs(means).max(), deviations.max()) or 1.0, sizes / sizes.sum()
    gaps = means / unit - means[0] / unit
    variance = shares @ ((deviations / unit) ** 2 + (gaps - shares @ gaps) ** 2)
    return float(shares @ means), float(np.sqrt(variance) * unit)


def _encode_category(codes: Integers, rows: Integers, pulse: Callable[[], None]) -> _Encoding:
    counts = np.zeros(0, np.int64)
    for span in spans(len(rows)):
        pulse()
        more = np.bincount(codes[rows[span]].astype(np.intp) + 1, minlength=len(counts))
        counts = more + np.pad(counts, (0, len(more) - len(counts)))
    places = _level_places(counts)
    rank = np.minimum(np.argsort(np.argsort(-counts, kind="stable")), MOST_BINS - 1)

    def write(cells: Integers, axes: Floats, bins: Integers) -> None:
        levels = cells.astype(np.intp) + 1
        axes[:], bins[:] = places[levels].T, rank[levels]

    return _Encoding(codes, places.shape[1], category_marginal(int(np.count_nonzero(counts))), write)


def _level_places(counts: Integers) -> Floats:
    """(levels, axes) Puts the levels equally far apart: exactly while they are few, and roughly when many."""
    present = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    if len(present) < 2:
        return np.zeros((len(counts), 0), np.float32)
    shares = counts[:, None] / counts.sum()
    corners = _simplex(min(len(present), _MOST_AXES_PER_CATEGORY + 1))
    others = np.random.default_rng(0).standard_normal((len(present) - len(corners), corners.shape[1]))
    others /= np.linalg.norm(others, axis=1, keepdims=True)
    places = np.zeros((len(counts), corners.shape[1]))
    places[present] = np.vstack([corners, others])
    if len(others):
        rare = present[shares[present, 0] < _RARE_LEVEL]
        places[rare] = corners[-1] + _RARE_SCATTER * places[rare]
    places -= (shares * places).sum(axis=0)
    return np.asarray(places / np.sqrt((shares * places**2).sum()), np.float32)


def _simplex(corners: int) -> Floats:
    """Unit vectors with equal distances between them, on one axis fewer than their number."""
    steps = np.arange(1, corners)
    contrasts = np.triu(np.ones((corners, corners - 1))) - np.eye(corners, corners - 1, -1) * steps
    return np.asarray(contrasts / np.sqrt(steps * (steps + 1) * (1 - 1 / corners)))
