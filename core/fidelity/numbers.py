"""A number column's distribution, summed up a chunk of rows at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.sampling.distances import kernel
from core.support.arrays import Floats, Integers
from core.support.scratch import spans

_FEWEST_BINS, _MOST_BINS = 8, 50


@dataclass(frozen=True, eq=False)
class Summary:
    """Of the finite cells, each counted by its weight."""

    size: float
    below: Floats
    """(probes,) The share of cells under each probe."""
    up_to: Floats
    """(probes,) The same, with the cells that equal it."""
    mean: float
    variance: float


def summarise(
    values: Floats,
    rows: Integers,
    weights: Floats | None,
    probes: Floats,
    centre: float,
    pulse: Callable[[], None],
) -> Summary:
    """`centre` is near the mean, which keeps the sums of squares precise."""
    size = first = second = 0.0
    below, up_to = np.zeros((2, len(probes)))
    for span in spans(len(rows)):
        pulse()
        cells, masses = values[rows[span]], None
        if weights is None:
            cells = sorted_finite(cells)
        else:
            order = cells.argsort()
            order = order[np.isfinite(cells[order])]
            cells, masses = cells[order], weights[span][order]
        places = *_count_cells(cells, probes), np.array(len(cells))
        running = None if masses is None else np.append(0, masses.cumsum())
        reached = [place if running is None else running[place] for place in places]
        below, up_to, size = below + reached[0], up_to + reached[1], size + float(reached[2])
        with np.errstate(over="ignore", invalid="ignore"):
            gaps = cells - centre
            weighted = gaps if masses is None else gaps * masses
            first, second = first + float(weighted.sum()), second + float(np.einsum("i,i", weighted, gaps))
    if not size:
        return Summary(0, below, up_to, math.nan, math.nan)
    variance = max(second - first * (first / size), 0) / (size - 1) if size > 1 else math.nan
    return Summary(size, below / size, up_to / size, centre + first / size, variance)


@kernel
def _count_cells(ordered: Floats, probes: Floats) -> tuple[Integers, Integers]:
    """How many lie under each probe, and up to it. The probes mostly rise, so a walk beats a search."""
    below, up_to = np.empty(len(probes), np.int64), np.empty(len(probes), np.int64)
    first = stop = 0
    for index, probe in enumerate(probes):
        if index and probe < probes[index - 1]:
            first = stop = 0
        while first < len(ordered) and ordered[first] < probe:
            first += 1
        stop = max(stop, first)
        while stop < len(ordered) and ordered[stop] == probe:
            stop += 1
        below[index], up_to[index] = first, stop
    return below, up_to


def sorted_finite(values: Floats) -> Floats:
    """Sorts in place, which leaves −∞ at one end, and ∞ and NaN at the other."""
    values.sort()
    return values[np.searchsorted(values, -np.inf, "right") : np.searchsorted(values, np.inf)]


def histogram_edges(ordered: Floats, kept_size: int) -> Floats:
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
