"""What keeps EM out of trouble on real tables: floors under variances, and a cure for collapse.

Everything here scales with its column, so units do not matter. Without a floor the likelihood has no
maximum, since a component can shrink onto one row (Day, 1969; Hathaway, 1985).
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.mixture.em import Goal, Run, Start
from core.mixture.families import CovarianceFamily
from core.mixture.kernels import LARGEST
from core.mixture.layout import DIAGONAL, HEAD, MEAN
from core.mixture.passes import Observations, map_by_cost
from core.support.arrays import Flags, Floats, Integers

_PROBE_ROWS = 4096
"""Enough for a column's percentiles and resolution, and quick to sort."""
_MOST_OUTLIERS = 64
"""Under 1% of the smallest usual subset, so that they hardly bias it."""
_CONSTANT_VARIANCE = 1e-6
"""Any value would do, as it adds the same to every score. This is scikit-learn's `reg_covar`."""
_BARE = 1e-6
"""The share of the floor that remains under the user's own regularisation, to keep the sums finite."""
_NEIGHBOURHOOD = 128
"""The rows among which neighbours are sought, at a cost that grows with their square."""
_CURES = 3
"""Widening one component can make another collapse. A run that keeps doing so has too many."""
_AT_FLOOR = 1.5
"""A pivot within this factor of its floor is there because of the floor."""
_REPEATED_SHARE = 0.9
"""A collapsed component has this share of its rows on a few points; the rest are strays that it drew in."""


@dataclass(frozen=True, eq=False)
class Scales:
    """Each column's size, and the regularisation that follows from it. The arrays are (d,)."""

    centre: Floats
    spread: Floats
    """A standard deviation that outliers do not inflate."""
    floor: Floats
    """The least pivot: (resolution / 2)², the variance of an even split between two adjacent values."""
    typical: Floats
    """The variance among neighbouring rows: the width for a component that has none of its own."""
    ridge: Floats
    constant: Flags
    automatic: bool
    clipped: bool
    """Some values are too large to square."""

    def start(self, family: CovarianceFamily, parameters: Floats) -> Start:
        components = len(parameters)
        return Start(family, parameters, np.tile(self.floor, (components, 1)), np.zeros(components, bool))


def survey(
    rows: Observations, size: int, regularization: float | None, random: np.random.Generator
) -> tuple[Observations, Scales]:
    """About `size` rows to explore on, with the outliers that a random draw would miss, and the scales."""
    chosen = random.choice(rows.count, min(size, rows.count), replace=False)
    probed = chosen[:_PROBE_ROWS]
    low, high = _extremes(rows)
    clipped = bool(max(-low.min(), high.max()) > LARGEST)
    low, high = low.clip(-LARGEST, LARGEST), high.clip(-LARGEST, LARGEST)
    probe = rows.subset(probed).matrix.clip(-LARGEST, LARGEST)
    ordered = np.sort(probe.T, axis=1)
    rows.pulse()
    subset = rows
    if size < rows.count:
        subset = rows.subset(np.union1d(chosen, _outliers(rows, ordered, low, high)))

    constant = low == high
    steps = np.array([_resolution(values) for values in ordered])
    steps = np.where(steps > 0, steps, high - low)
    floor = np.where(constant, _CONSTANT_VARIANCE, (steps / 2) ** 2)
    tail = len(probed) // 100
    spread = ordered.clip(ordered[:, [tail]], ordered[:, [-1 - tail]]).std(axis=1)
    ridge = regularization * _variances(rows) if regularization else np.zeros(rows.columns)
    least = np.maximum(floor if regularization is None else floor * _BARE, 1e-290)
    spread = np.maximum(spread, np.sqrt(np.maximum(floor, least)))
    centre = ordered[:, len(probed) // 2].copy()
    rows.pulse()
    typical = _among_neighbours(probe, centre, spread)
    return subset, Scales(centre, spread, least, typical, ridge, constant, regularization is None, clipped)


def standardise(matrix: Floats, centre: Floats, spread: Floats) -> Floats:
    """Clipped to be small enough for fourth powers."""
    return ((matrix.clip(-LARGEST, LARGEST) - centre) / spread).clip(-1e30, 1e30)


def _among_neighbours(shuffled: Floats, centre: Floats, spread: Floats) -> Floats:
    """Half the mean squared step from a row to a near one. It does not depend on K, so no K gains by it."""
    distinct = shuffled[
        np.sort(np.unique(fingerprints(shuffled[: 2**19 // shuffled.shape[1]]), return_index=True)[1])[
            :_NEIGHBOURHOOD
        ]
    ]
    points = standardise(distinct, centre, spread).clip(-100, 100)
    # Rounded, so that ties fall the same way in any units.
    distances = ((points**2).sum(axis=1) - 2 * points @ points.T).round(3)
    near = np.argsort(distances, axis=1, kind="stable")[:, min(1 + len(points) // 16, len(points) - 1)]
    squares = np.sort((distinct - distinct[near]) ** 2, axis=0)
    return np.minimum(squares, squares[len(squares) * 4 // 5]).mean(axis=0) / 2


def _resolution(ordered: Floats) -> float:
    """The column's resolution: the lower quartile of the gaps between its distinct values."""
    gaps = ordered[1:] - ordered[:-1]
    gaps = gaps[gaps > 0]
    return float(np.partition(gaps, (len(gaps) - 1) // 4)[(len(gaps) - 1) // 4]) if len(gaps) else 0.0


def _by_column[Result](rows: Observations, measure: Callable[[int], Result]) -> list[Result]:
    def watched(column: int) -> Result:
        rows.pulse()
        return measure(column)

    return map_by_cost(watched, range(rows.columns), 4e-9 * rows.count)


def _variances(rows: Observations) -> Floats:
    return np.array(_by_column(rows, lambda j: rows.matrix[:, j].clip(-LARGEST, LARGEST).var()))


def _extremes(rows: Observations) -> Floats:
    return np.array(_by_column(rows, lambda j: (rows.matrix[:, j].min(), rows.matrix[:, j].max()))).T


def _outliers(rows: Observations, ordered: Floats, lowest: Floats, highest: Floats) -> Integers:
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


def single_gaussian(rows: Observations, family: CovarianceFamily, scales: Scales) -> Run:
    """The single Gaussian that fits the rows."""
    parameters = family.zeros(1, rows.columns)
    parameters[0, HEAD, 0] = 1.0
    parameters[0, MEAN] = rows.matrix[rows.count // 2].clip(-LARGEST, LARGEST)
    parameters[0, DIAGONAL] = scales.spread**2
    run = Run(rows, scales.start(family, parameters), scales.ridge)
    run.restart(run.next_start())
    return run


def fingerprints(matrix: Floats) -> Integers:
    """A number for each row, the same for equal rows."""
    bits = (matrix + 0.0).view(np.uint64)
    odd = np.arange(1, 2 * matrix.shape[1], 2, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (bits ^ bits >> np.uint64(32)) * odd
    return (mixed ^ mixed >> np.uint64(29)).sum(axis=1)


def converge_and_repair(run: Run, scales: Scales, goal: Goal, strict: bool = False) -> None:
    """Converges, and gives any component that collapses a typical width.

    A far outlier or a heap of repeated rows can then still earn a component, but not by being narrow. Where
    there is no cure, or the user chose the regularisation, the run is marked as collapsed instead.
    """
    for cure in range(_CURES + 1):
        run.converge(goal)
        collapsed = _collapsed(run, scales, _too_few(run, strict))
        run.collapsed = bool((collapsed | run.widened).all())
        if run.collapsed or run.family.shared:
            return
        collapsed &= (2 * run.density.pivots < scales.typical).any(axis=1)
        if not collapsed.any():
            return
        if not scales.automatic or cure == _CURES:
            run.collapsed = True
            return
        floors = np.where(collapsed[:, None], np.maximum(run.floors, scales.typical), run.floors)
        run.restart(replace(run.next_start(), floors=floors, widened=run.widened | collapsed))


def carry_over(explored: Run, rows: Observations, scales: Scales) -> Run:
    """The run, scored on all rows. A component that was short of rows only in the subset is set free."""
    start = explored.next_start()
    freed = start.widened & (
        start.parameters[:, HEAD, 0] * explored.rows.count < _too_few(explored, strict=False) + 0.5
    )
    floors = np.where(freed[:, None], scales.floor, start.floors)
    run = Run(rows, replace(start, floors=floors, widened=start.widened & ~freed), scales.ridge)
    run.collapsed = explored.collapsed
    if freed.any():
        converge_and_repair(run, scales, Goal(0.0, 0))
    return run


def _too_few(run: Run, strict: bool) -> int:
    """Half as many rows again as fit a covariance exactly can still do so by chance."""
    return run.family.rows_that_fit_exactly(run.rows.columns, margin=1.5 if strict else 1)


def _collapsed(run: Run, scales: Scales, few: int) -> Flags:
    """The components that have too few distinct rows to have a shape."""
    found = np.zeros(run.components, bool)
    if run.components == 1:
        return found
    suspect = ((run.density.pivots < _AT_FLOOR * (scales.floor + scales.ridge)) & ~scales.constant).any(
        axis=1
    )
    if not run.family.shared:
        suspect |= run.parameters[:, HEAD, 0] * run.rows.count < few + 0.5
    suspect &= ~run.widened
    if not suspect.any():
        return found
    if not scales.automatic:
        # With no floor, a component that is flat in just one direction has a likelihood without bound.
        flat = run.density.pivots < _AT_FLOOR * scales.floor
        has_depth = single_gaussian(run.rows, run.family, scales).density.pivots > 100 * scales.floor
        found |= (flat & has_depth).any(axis=1)
    component, _ = run.rows.classify(run.density)
    for k in np.flatnonzero(suspect):
        members = np.flatnonzero(component == k)
        members = members[:: 1 + len(members) // (4 * few + 60)]
        repeats = np.sort(np.unique(fingerprints(run.rows.matrix[members]), return_counts=True)[1])
        found[k] |= repeats[-few:].sum() >= _REPEATED_SHARE * len(members)
    return found
