"""One column, before and after sampling."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.fidelity.numbers import histogram_edges, sorted_finite, summarise
from core.sampling.chance import Chance, chance_ks_distance, chance_total_variation, standard_error
from core.settings.choices import Kind
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.scratch import CHUNK_ROWS, spans
from core.tables.table import Column

MOST_EXACT_ROWS = CHUNK_ROWS
"""With more, the KS distance is taken at `_PROBES` values, and not at all of them."""
_PROBES, _GLIMPSED_ROWS = 4096, 2**16
_MOST_LEVELS = 30
_CLEARLY = 3.5
"""Standard deviations above its mean, which a random sample's distance reaches on about 1 column in 200."""
_LEAST_VARIANCE, _MOST_VARIANCE = 0.75, 1.5


@dataclass(frozen=True, eq=False)
class ColumnFidelity:
    name: str
    kind: Kind
    distance: float
    """From 0 to 1: the KS distance of numbers and dates, or the total variation distance of categories."""
    chance: float
    """The mean distance of uniform random samples of the same size."""
    is_worse_than_random: bool
    """By more than luck explains, in its distance or its missing share."""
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

    @property
    def warning(self) -> Message | None:
        """What a user should know before relying on this column."""
        return Message("Worse than a random sample") if self.is_worse_than_random else None


@dataclass(frozen=True, eq=False)
class NumberFidelity(ColumnFidelity):
    """Dates are in days since 1970. Infinite cells count as missing, and an undefined figure is NaN."""

    mean_before: float
    mean_after: float
    variance_before: float
    variance_after: float
    edges: Floats
    """One more than the bins, evenly spaced. The two end bins also hold any outliers beyond them."""

    @property
    def warning(self) -> Message | None:
        ratio = self.variance_after / self.variance_before if self.variance_before else math.nan
        if self.is_worse_than_random or not (ratio < _LEAST_VARIANCE or ratio > _MOST_VARIANCE):
            return super().warning
        if ratio < 1:
            return Message("Lost {share:.0%} of its variance", share=1 - ratio)
        return Message("Variance is {times:,.1f} times as large", times=ratio)


@dataclass(frozen=True, eq=False)
class CategoryFidelity(ColumnFidelity):
    levels: tuple[str, ...]
    """The commonest levels, commonest first."""
    other_levels: int
    """How many rarer levels are not listed. They count in `distance`."""
    kept_levels: int


def compare_column(
    column: Column,
    rows: Integers,
    positions: Integers,
    weights: Floats | None = None,
    pulse: Callable[[], None] = lambda: None,
) -> ColumnFidelity | None:
    """Compares `rows` with those at `positions` among them. `None` for a text column."""
    kept = rows[positions]
    if column.numbers is not None:
        return _compare_numbers(column, column.numbers, rows, kept, weights, pulse)
    if column.codes is not None:
        return _compare_categories(column, column.codes, rows, kept, weights, pulse)
    return None


def _compare_categories(
    column: Column,
    codes: Integers,
    rows: Integers,
    kept: Integers,
    weights: Floats | None,
    pulse: Callable[[], None],
) -> CategoryFidelity:
    def count(among: Integers, weights: Floats | None) -> Floats:
        counts = np.zeros(len(column.levels) + 1)
        for span in spans(len(among)):
            pulse()
            masses = None if weights is None else weights[span]
            counts += np.bincount(codes[among[span]].astype(np.intp) + 1, masses, len(counts))
        return counts

    counted = count(rows, None), count(kept, weights)
    missing = [float(each[0] / each.sum()) for each in counted]
    before, after = (each[1:] / (each[1:].sum() or 1) for each in counted)
    present = int(np.count_nonzero(before))
    shown = np.argsort(-before, kind="stable")[: min(present, _MOST_LEVELS)]
    distance = float(np.abs(after - before).sum() / 2 if after.any() else before.any())
    chance = chance_total_variation(counted[0][1:].astype(np.int64), len(kept) * (1 - missing[0]))
    return CategoryFidelity(
        name=column.name,
        kind=column.kind,
        distance=distance,
        chance=chance.mean,
        is_worse_than_random=_is_worse(distance, chance, *missing, size=len(rows), kept=len(kept)),
        missing_before=missing[0],
        missing_after=missing[1],
        before=before[shown],
        after=after[shown],
        levels=tuple(column.levels[level] for level in shown),
        other_levels=present - len(shown),
        kept_levels=int(np.count_nonzero(after)),
    )


def _compare_numbers(
    column: Column,
    values: Floats,
    rows: Integers,
    kept: Integers,
    weights: Floats | None,
    pulse: Callable[[], None],
) -> NumberFidelity:
    def glimpse(among: Integers, most: int) -> Floats:
        if len(rows) > MOST_EXACT_ROWS and len(among) > most:
            among = among[np.sort(np.random.default_rng(0).integers(len(among), size=most))]
        return sorted_finite(values[among])

    ordered = glimpse(rows, _GLIMPSED_ROWS)
    edges = histogram_edges(ordered, len(kept))
    # The largest gap between the two cumulative shares lies at a kept value, or just below one.
    probes = np.append(edges[1:-1], glimpse(kept, _PROBES))
    centre = float(ordered[len(ordered) // 2]) if len(ordered) else 0.0
    before = summarise(values, rows, None, probes, centre, pulse)
    after = summarise(values, kept, weights, probes, centre, pulse)
    gaps = np.append(after.below - before.below, after.up_to - before.up_to)
    distance = float(np.abs(gaps).max(initial=0) if after.size else before.size > 0)
    missing_before = 1 - before.size / len(rows)
    missing_after = max(0.0, 1 - after.size / (len(kept) if weights is None else float(weights.sum())))
    cumulative = (np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True)) + 1) / max(len(ordered), 1)
    chance = chance_ks_distance(cumulative, before.size, len(kept) * (1 - missing_before))
    bars = [
        np.diff(each.below[: len(edges) - 2], prepend=0, append=float(each.size > 0))
        for each in (before, after)
    ]
    return NumberFidelity(
        name=column.name,
        kind=column.kind,
        distance=distance,
        chance=chance.mean,
        is_worse_than_random=_is_worse(
            distance, chance, missing_before, missing_after, size=len(rows), kept=len(kept)
        ),
        missing_before=missing_before,
        missing_after=missing_after,
        before=bars[0],
        after=bars[1],
        mean_before=before.mean,
        mean_after=after.mean,
        variance_before=before.variance,
        variance_after=after.variance,
        edges=edges,
    )


def _is_worse(
    distance: float, chance: Chance, missing: float, missing_after: float, *, size: int, kept: int
) -> bool:
    """A difference of one kept row is never clear."""
    gaps_error = standard_error(size, kept) * math.sqrt(missing * (1 - missing))
    if abs(missing_after - missing) > _CLEARLY * gaps_error + 1 / kept:
        return True
    return distance > chance.mean + _CLEARLY * chance.deviation and distance * kept * (1 - missing) > 1.01
