"""Fills missing cells with the value of a similar row.

A mean would pile rows onto one value, and a random row's value would pair one cluster's x with another's y.
The mixture would take either for a cluster.
"""

from collections.abc import Callable

import numpy as np

from core.support.arrays import Floats, Integers
from core.support.threads import parallel_map

_GUIDES = 10
_COLUMNS_AT_ONCE = 256
_DONORS = 256
_GAPS_AT_ONCE = 1024
_PROBE_ROWS = 2000
_FARTHEST = 8.0


def fill_gaps(matrix: Floats, pulse: Callable[[], None]) -> None:
    """Replaces every cell that is not finite, in place. A column with no value at all becomes 0."""
    probe = matrix[np.random.default_rng(0).permutation(len(matrix))[:_PROBE_ROWS]]
    centre, spread = np.array([_centre_and_spread(column) for column in probe.T]).T
    scores = np.nan_to_num(_scores(probe, centre, spread))
    scores -= scores.mean(axis=0)
    scores /= np.maximum(np.linalg.norm(scores, axis=0), 1e-9)
    known = slice(0, 0)
    for column in range(matrix.shape[1]):
        pulse()
        if np.isfinite(matrix[:, column]).all():
            continue
        if column >= known.stop:
            known = slice(column, column + _COLUMNS_AT_ONCE)
            closeness = np.abs(scores[:, known].T @ scores)
        ranked = np.argsort(-closeness[column - known.start], kind="stable")
        guides = ranked[ranked != column][:_GUIDES]
        _fill_column(matrix, column, guides, centre[guides], spread[guides], pulse)


def _centre_and_spread(values: Floats) -> tuple[float, float]:
    values = values[np.isfinite(values)] / 2  # Halved, so that no difference overflows.
    if not len(values):
        return 0.0, 1.0
    low, middle, high = np.sort(values)[[len(values) // 20, len(values) // 2, -1 - len(values) // 20]]
    return 2 * middle, (high - low) or np.ptp(values) or 1.0


def _scores(values: Floats, centre: Floats, spread: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.where(np.isfinite(values), ((values - centre) / spread).clip(-_FARTHEST, _FARTHEST), np.nan)


def _fill_column(
    matrix: Floats, column: int, guides: Integers, centre: Floats, spread: Floats, pulse: Callable[[], None]
) -> None:
    values = matrix[:, column]
    present = np.isfinite(values)
    gaps, holders = np.flatnonzero(~present), np.flatnonzero(present)
    if not len(holders):
        values[:] = 0.0
        return

    def describe(rows: Integers, random: np.random.Generator) -> Floats:
        # A faint random coordinate shares ties among the donors.
        scores = _scores(matrix[np.ix_(rows, guides)], centre, spread)
        return np.column_stack([scores, 0.1 * random.random(len(rows))])

    def fill(start: int) -> None:
        pulse()
        random = np.random.default_rng([column, start])
        takers = gaps[start : start + _GAPS_AT_ONCE]
        donors = holders[random.choice(len(holders), min(_DONORS, len(holders)), replace=False)]
        wanted, offered = describe(takers, random), describe(donors, random)
        # Squared distance over the taker's known cells. A donor's own gap counts as a poor match.
        known = np.hstack([~np.isnan(wanted), -2 * np.nan_to_num(wanted)])
        distances = known @ np.hstack([np.nan_to_num(offered**2, nan=1.0), np.nan_to_num(offered)]).T
        values[takers] = values[donors[distances.argmin(axis=1)]]

    parallel_map(fill, range(0, len(gaps), _GAPS_AT_ONCE))
