"""Splitting rows into compact cells of equal size, differently each time."""

from collections.abc import Callable

import numba
import numpy as np

from core.support.arrays import Floats, Integers

_PROBES = 32


def split_into_cells(
    points: Floats,
    rows: Integers,
    count: int,
    random: np.random.Generator,
    before_each_cut: Callable[[], None] = lambda: None,
) -> list[Integers]:
    """Halves the rows across a long direction, again and again. Neighbours in the list are near in space."""
    if count <= 1:
        return [rows]
    before_each_cut()
    half = count // 2
    cut = len(rows) * half // count
    rows = rows[np.argpartition(_along_long_direction(points, rows, random.random(_PROBES)), cut)]
    return [
        *split_into_cells(points, rows[:cut], half, random, before_each_cut),
        *split_into_cells(points, rows[cut:], count - half, random, before_each_cut),
    ]


@numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _along_long_direction(points: Floats, rows: Integers, draws: Floats) -> Floats:
    """Sums the gaps between random pairs of rows, each turned to agree with the sum so far."""
    axes = points.shape[1]
    direction = np.zeros(axes, np.float32)
    for pair in range(len(draws) // 2):
        first, second = rows[int(draws[2 * pair] * len(rows))], rows[int(draws[2 * pair + 1] * len(rows))]
        agreement = np.float32(0)
        for axis in range(axes):
            agreement += direction[axis] * (points[first, axis] - points[second, axis])
        sign = np.float32(1 if agreement >= 0 else -1)
        for axis in range(axes):
            direction[axis] += sign * (points[first, axis] - points[second, axis])
    places = np.empty(len(rows), np.float32)
    for index in range(len(rows)):
        place = np.float32(0)
        for axis in range(axes):
            place += direction[axis] * points[rows[index], axis]
        places[index] = place
    return places
