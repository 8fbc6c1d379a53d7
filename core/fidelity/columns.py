"""One column, before and after sampling."""

import math
from dataclasses import dataclass

import numba
import numpy as np

from core.settings.choices import Kind
from core.support.arrays import Floats, Integers
from core.tables.table import Column

_MOST_LEVELS = 30
_FEWEST_BINS, _MOST_BINS = 8, 50


@dataclass(frozen=True, eq=False)
class ColumnFidelity:
    name: str
    kind: Kind
    distance: float
    """From 0 to 1: the KS distance of numbers and dates, or the total variation distance of categories."""
    missing_before: float
    """The share of rows with no value. Everything else here describes the rows that have one."""
    missing_after: float
    before: Floats
    """The share in each bin or level."""
    after: Floats

    @property
    def departure(self) -> float:
        """What ranks the columns: the distance, or the change in the missing share if that is larger."""
        return max(self.distance, abs(self.missing_after - self.missing_before))


@dataclass(frozen=True, eq=False)
class NumberFidelity(ColumnFidelity):
    """Dates are in days since 1970. Infinite cells count as missing, and an undefined figure is NaN."""

    mean_before: float
    mean_after: float
    variance_before: float
    variance_after: float
    edges: Floats
    """One more than the bins, evenly spaced. The two end bins also hold any outliers beyond them."""


@dataclass(frozen=True, eq=False)
class CategoryFidelity(ColumnFidelity):
    levels: tuple[str, ...]
    """The commonest levels, commonest first."""
    other_levels: int
    """How many rarer levels are not listed. They count in `distance`."""


def compare_column(column: Column, rows: Integers, positions: Integers) -> ColumnFidelity | None:
    """`None` for a text column."""
    if column.numbers is not None:
        return _compare_numbers(column, column.numbers[rows], positions)
    if column.codes is not None:
        return _compare_categories(column, column.codes[rows], positions)
    return None


def _compare_categories(column: Column, codes: Integers, positions: Integers) -> CategoryFidelity:
    before, after = (
        np.bincount(each[each >= 0], minlength=len(column.levels)) for each in (codes, codes[positions])
    )
    present = int(np.count_nonzero(before))
    shown = np.argsort(-before, kind="stable")[: min(present, _MOST_LEVELS)]
    return CategoryFidelity(
        name=column.name,
        kind=column.kind,
        distance=float(np.abs(_shares(after) - _shares(before)).sum() / 2 if after.any() else before.any()),
        missing_before=float(1 - before.sum() / len(codes)),
        missing_after=float(1 - after.sum() / len(positions)),
        before=_shares(before)[shown],
        after=_shares(after)[shown],
        levels=tuple(column.levels[level] for level in shown),
        other_levels=present - len(shown),
    )


def _compare_numbers(column: Column, values: Floats, positions: Integers) -> NumberFidelity:
    after = _sorted_finite(values[positions])
    before = _sorted_finite(values)
    edges = _histogram_edges(before, len(after))
    (mean_before, variance_before), (mean_after, variance_after) = _moments(before), _moments(after)
    return NumberFidelity(
        name=column.name,
        kind=column.kind,
        distance=_ks_distance(before, after) if len(after) else float(len(before) > 0),
        missing_before=1 - len(before) / len(values),
        missing_after=1 - len(after) / len(positions),
        before=_histogram(before, edges),
        after=_histogram(after, edges),
        mean_before=mean_before,
        mean_after=mean_after,
        variance_before=variance_before,
        variance_after=variance_after,
        edges=edges,
    )


def _sorted_finite(values: Floats) -> Floats:
    """Sorts in place, which leaves −∞ at one end, and ∞ and NaN at the other."""
    values.sort()
    return values[np.searchsorted(values, -np.inf, "right") : np.searchsorted(values, np.inf)]


def _moments(values: Floats) -> tuple[float, float]:
    if not len(values) or values[0] == values[-1]:
        return (float(values[0]) if len(values) else math.nan), (0.0 if len(values) > 1 else math.nan)
    with np.errstate(over="ignore", invalid="ignore"):
        return float(values.mean()), float(values.var(ddof=1))


@numba.njit(nogil=True, cache=True)
def _ks_distance(before: Floats, after: Floats) -> float:
    """Both are sorted, and `after` is drawn from `before`."""
    largest = passed = 0
    for index in range(len(before)):
        if index + 1 == len(before) or before[index + 1] != before[index]:
            while passed < len(after) and after[passed] <= before[index]:
                passed += 1
            largest = max(largest, abs((index + 1) * len(after) - passed * len(before)))
    return largest / (len(before) * len(after))


def _histogram_edges(ordered: Floats, kept_size: int) -> Floats:
    if not len(ordered):
        return np.array([0.0, 1.0])
    least, most = float(ordered[0]), float(ordered[-1])
    low, high = float(ordered[len(ordered) // 100]), float(ordered[-1 - len(ordered) // 100])
    margin = (high - low) / 4 or math.inf
    low, high = max(least, low - margin), min(most, high + margin)
    bins = min(max(round(2 * kept_size ** (1 / 3)), _FEWEST_BINS), _MOST_BINS)
    glimpse = ordered[:: max(1, len(ordered) // 1000)]
    if low == high or (high - low < 1e6 and (glimpse == np.round(glimpse)).all()):
        # Whole numbers sit in the middle of bins of whole width, or the bars would alternate in height.
        low, high = (low, high) if low == high else (math.floor(low), math.ceil(high))
        width = max(math.ceil((high - low + 1) / _MOST_BINS), (high - low + 1) // bins, abs(low) * 1e-12)
        return low - max(0.5, abs(low) * 5e-13) + width * np.arange((high - low) // width + 2)
    steps = np.linspace(0, 1, bins + 1)
    return low * (1 - steps) + high * steps


def _histogram(ordered: Floats, edges: Floats) -> Floats:
    return _shares(np.diff(np.searchsorted(ordered, edges[1:-1]), prepend=0, append=len(ordered)))


def _shares(counts: Integers) -> Floats:
    return np.asarray(counts / max(int(counts.sum()), 1))
