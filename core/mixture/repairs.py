"""What keeps EM out of trouble on real tables: floors under variances, and a cure for collapse.

Everything here scales with its column, so units do not matter.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.mixture.em import Goal, Guess, Run
from core.mixture.kernels import DIAGONAL, HEAD, LARGEST, MEAN
from core.mixture.passes import SHARED, TILTED, Result, Rows, blank, spread_out
from core.settings.choices import Family
from core.support.arrays import Flags, Floats, Integers

_PROBE_ROWS = 4096
_MOST_OUTLIERS = 64
_CONSTANT_VARIANCE = 1e-6
_BARE = 1e-6
"""The share of the floor that remains under the user's own regularisation, to keep the sums finite."""
_NEIGHBOURHOOD = 128
_CURES = 3


@dataclass(frozen=True, eq=False)
class Scales:
    """Each column's size, and the regularisation that follows from it."""

    centre: Floats
    spread: Floats
    """A standard deviation that outliers do not inflate."""
    floor: Floats
    typical: Floats
    """The variance among neighbouring rows: the width for a component that has none of its own."""
    ridge: Floats
    constant: Flags
    automatic: bool
    clipped: bool
    """Some values are too large to square."""

    def guess(self, family: Family, parameters: Floats) -> Guess:
        components = len(parameters)
        return Guess(family, parameters, np.tile(self.floor, (components, 1)), np.zeros(components, bool))


def survey(
    rows: Rows, size: int, regularization: float | None, random: np.random.Generator
) -> tuple[Rows, Scales]:
    """About `size` rows to explore on, with the outliers that a random draw would miss, and the scales."""
    chosen = random.choice(rows.count, min(size, rows.count), replace=False)
    glanced = chosen[:_PROBE_ROWS]
    low, high = _extremes(rows)
    clipped = bool(max(-low.min(), high.max()) > LARGEST)
    low, high = low.clip(-LARGEST, LARGEST), high.clip(-LARGEST, LARGEST)
    probe = rows.subset(glanced).matrix.clip(-LARGEST, LARGEST)
    ordered = np.sort(probe.T, axis=1)
    rows.pulse()
    rows.pulse()
    some = rows
    if size < rows.count:
        some = rows.subset(np.union1d(chosen, _outliers(rows, ordered, low, high)))

    constant = low == high
    steps = np.array([_step(values) for values in ordered])
    steps = np.where(steps > 0, steps, high - low)
    floor = np.where(constant, _CONSTANT_VARIANCE, (steps / 2) ** 2)
    tail = len(glanced) // 100
    spread = ordered.clip(ordered[:, [tail]], ordered[:, [-1 - tail]]).std(axis=1)
    ridge = regularization * _variances(rows) if regularization else np.zeros(rows.columns)
    least = np.maximum(floor if regularization is None else floor * _BARE, 1e-290)
    spread = np.maximum(spread, np.sqrt(np.maximum(floor, least)))
    centre = ordered[:, len(glanced) // 2].copy()
    rows.pulse()
    typical = _among_neighbours(probe, centre, spread)
    return some, Scales(centre, spread, least, typical, ridge, constant, regularization is None, clipped)


def scores(matrix: Floats, centre: Floats, spread: Floats) -> Floats:
    """Standardised, and small enough for fourth powers."""
    return ((matrix.clip(-LARGEST, LARGEST) - centre) / spread).clip(-1e30, 1e30)


def _among_neighbours(shuffled: Floats, centre: Floats, spread: Floats) -> Floats:
    """Half the mean squared step from a row to a near one. It does not depend on K, so no K gains by it."""
    distinct = shuffled[
        np.sort(np.unique(fingerprints(shuffled[: 2**19 // shuffled.shape[1]]), return_index=True)[1])[
            :_NEIGHBOURHOOD
        ]
    ]
    points = scores(distinct, centre, spread).clip(-100, 100)
    # Rounded, so that ties fall the same way in any units.
    distances = ((points**2).sum(axis=1) - 2 * points @ points.T).round(3)
    near = np.argsort(distances, axis=1, kind="stable")[:, min(1 + len(points) // 16, len(points) - 1)]
    squares = np.sort((distinct - distinct[near]) ** 2, axis=0)
    return np.minimum(squares, squares[len(squares) * 4 // 5]).mean(axis=0) / 2


def _step(ordered: Floats) -> float:
    """The column's resolution: the lower quartile of the gaps between its distinct values."""
    gaps = ordered[1:] - ordered[:-1]
    gaps = gaps[gaps > 0]
    return float(np.partition(gaps, (len(gaps) - 1) // 4)[(len(gaps) - 1) // 4]) if len(gaps) else 0.0


def _by_column(rows: Rows, measure: Callable[[int], Result]) -> list[Result]:
    def watched(column: int) -> Result:
        rows.pulse()
        return measure(column)

    return spread_out(watched, range(rows.columns), 4e-9 * rows.count)


def _variances(rows: Rows) -> Floats:
    return np.array(_by_column(rows, lambda j: rows.matrix[:, j].clip(-LARGEST, LARGEST).var()))


def _extremes(rows: Rows) -> Floats:
    return np.array(_by_column(rows, lambda j: (rows.matrix[:, j].min(), rows.matrix[:, j].max()))).T


def _outliers(rows: Rows, ordered: Floats, lowest: Floats, highest: Floats) -> Integers:
    """Rows that lie beyond the bulk of a column by half its width, with a fair share for each column."""
    low, high = ordered[:, _PROBE_ROWS // 1000], ordered[:, -1 - _PROBE_ROWS // 1000]
    low, high = low - (high - low) / 2, high + (high - low) / 2
    wild = (lowest < low) | (highest > high)

    def find(j: int) -> Integers:
        if not wild[j]:
            return np.empty(0, np.intp)
        values = rows.matrix[:, j].clip(-LARGEST, LARGEST)
        found = np.flatnonzero((values < low[j]) | (values > high[j]))
        farthest_first = found[np.argsort(-np.abs(values[found] - low[j]), kind="stable")]
        return farthest_first[:: 1 + len(found) * int(wild.sum()) // _MOST_OUTLIERS]

    return np.unique(np.concatenate(_by_column(rows, find)))


def whole(rows: Rows, family: Family, scales: Scales) -> Run:
    """The single Gaussian that fits the rows."""
    parameters = blank(1, rows.columns, family in TILTED)
    parameters[0, HEAD, 0] = 1.0
    parameters[0, MEAN] = rows.matrix[rows.count // 2].clip(-LARGEST, LARGEST)
    parameters[0, DIAGONAL] = scales.spread**2
    run = Run(rows, scales.guess(family, parameters), scales.ridge)
    run.restart(run.guess())
    return run


def fingerprints(matrix: Floats) -> Integers:
    """A number for each row, the same for equal rows."""
    bits = (matrix + 0.0).view(np.uint64)
    odd = np.arange(1, 2 * matrix.shape[1], 2, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (bits ^ bits >> np.uint64(32)) * odd
    return (mixed ^ mixed >> np.uint64(29)).sum(axis=1)


def settle(run: Run, scales: Scales, goal: Goal, wary: bool = False) -> None:
    """Converges, and gives any component that collapses a typical width.

    A far outlier or a heap of repeated rows can then still earn a component, but not by being narrow. Where
    there is no cure, or the user chose the regularisation, the run is marked as collapsed instead.
    """
    for cure in range(_CURES + 1):
        run.converge(goal)
        collapsed = _collapsed(run, scales, _few(run, wary))
        run.collapsed = bool((collapsed | run.widened).all())
        if run.collapsed or run.family in SHARED:
            return
        collapsed &= (2 * run.density.pivots < scales.typical).any(axis=1)
        if not collapsed.any():
            return
        if not scales.automatic or cure == _CURES:
            run.collapsed = True
            return
        floors = np.where(collapsed[:, None], np.maximum(run.floors, scales.typical), run.floors)
        run.restart(replace(run.guess(), floors=floors, widened=run.widened | collapsed))


def carry_over(explored: Run, rows: Rows, scales: Scales) -> Run:
    """The run, scored on all rows. A component that was short of rows only in the subset is set free."""
    guess = explored.guess()
    freed = guess.widened & (
        guess.parameters[:, HEAD, 0] * explored.rows.count < _few(explored, wary=False) + 0.5
    )
    floors = np.where(freed[:, None], scales.floor, guess.floors)
    run = Run(rows, replace(guess, floors=floors, widened=guess.widened & ~freed), scales.ridge)
    run.collapsed = explored.collapsed
    if freed.any():
        settle(run, scales, Goal(0.0, 0))
    return run


def _few(run: Run, wary: bool) -> int:
    """This many rows fit a covariance all but perfectly, and half as many again can do so by chance."""
    return max(3, int((run.rows.columns + 1) * (1.5 if wary else 1))) if run.family in TILTED else 3


def _collapsed(run: Run, scales: Scales, few: int) -> Flags:
    """The components that have too few distinct rows to have a shape."""
    found = np.zeros(run.components, bool)
    if run.components == 1:
        return found
    suspect = ((run.density.pivots < 1.5 * (scales.floor + scales.ridge)) & ~scales.constant).any(axis=1)
    if run.family not in SHARED:
        suspect |= run.parameters[:, HEAD, 0] * run.rows.count < few + 0.5
    suspect &= ~run.widened
    if not suspect.any():
        return found
    if not scales.automatic:
        # With no floor, a component that is flat in just one direction has a likelihood without bound.
        flat = run.density.pivots < 1.5 * scales.floor
        has_depth = whole(run.rows, run.family, scales).density.pivots > 100 * scales.floor
        found |= (flat & has_depth).any(axis=1)
    component, _ = run.rows.classify(run.density)
    for k in np.flatnonzero(suspect):
        members = np.flatnonzero(component == k)
        members = members[:: 1 + len(members) // (4 * few + 60)]
        repeats = np.sort(np.unique(fingerprints(run.rows.matrix[members]), return_counts=True)[1])
        found[k] |= repeats[-few:].sum() >= 0.9 * len(members)
    return found
