"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006), which need no filling, scaling or encoding.

scikit-learn's would take longer to import and to apply than the rest of a job on a million rows.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numba
import numpy as np

from core.support.arrays import ColumnValues, Flags, Floats, Integers

LARGEST = 1e300
_MISSING = -2 * LARGEST
_DEEPEST = 48
_DRAWS_PER_TRY = 4


class Tree(NamedTuple):
    """A row goes to a node's second child when `low < value <= high`. For a category that is one level."""

    column: Integers
    low: Floats
    high: Floats
    child: Integers
    """The first of the node's two children or, in a leaf, −1 less the class that it votes for."""


def cells_of(columns: Sequence[ColumnValues], rows: Integers) -> Floats:
    """(columns, rows) Finite, with missing numbers under all others."""
    cells = np.stack([column[rows] for column in columns], dtype=float)
    return np.asarray(np.fmax(cells.clip(-LARGEST, LARGEST, out=cells), _MISSING, out=cells))


def grow_tree(
    cells: Floats, is_category: Flags, classes: Integers, rows: Integers, random: np.random.Generator
) -> Tree:
    tries = min(len(cells), max(3, math.ceil(1.5 * math.sqrt(len(cells)))))
    shuffled = random.permutation(rows).astype(np.uint32)
    return Tree(*_grow(cells, is_category, classes, shuffled, tries, int(random.integers(1, 2**62))))


@numba.njit(nogil=True, cache=True)
def _grow(
    cells: Floats, is_category: Flags, classes: Integers, rows: Integers, tries: int, state: int
) -> tuple[Integers, Floats, Floats, Integers]:
    """Each try cuts a random column between two rows of different classes, so wild values do no harm."""
    most = 2 * len(rows) + 1
    column, child = np.zeros(most, np.uint32), np.empty(most, np.int32)
    low, high = np.zeros(most), np.zeros(most)
    starts, stops, depths = np.zeros(most, np.int64), np.zeros(most, np.int64), np.zeros(most, np.int64)
    total, inside = np.zeros(classes.max() + 1, np.int64), np.zeros(classes.max() + 1, np.int64)
    spare = np.empty_like(rows)
    stops[0], count, node = len(rows), 1, -1
    while node + 1 < count:
        node += 1
        own = rows[starts[node] : stops[node]]
        size = len(own)
        total[:] = 0
        for row in own:
            total[classes[row]] += 1
        # The rows are in random order, so a mixed leaf votes for each class as often as it holds it.
        vote = classes[own[0]] if size else 0
        child[node] = -1 - vote
        if total[vote] == size or depths[node] == _DEEPEST:
            continue
        best, tried = 0.0, 0
        for _ in range(_DRAWS_PER_TRY * len(cells)):
            state = state * 6364136223846793005 + 1442695040888963407
            drawn = ((state >> 44) & 0xFFFFF) % len(cells)
            place = ((state >> 24) & 0xFFFFF) % size
            state = state * 6364136223846793005 + 1442695040888963407
            other = ((state >> 44) & 0xFFFFF) % size
            while classes[own[other]] == classes[own[place]]:
                other = other + 1 if other + 1 < size else 0
            values = cells[drawn]
            one, two = values[own[place]], values[own[other]]
            if one == two:
                continue
            along = ((state >> 24) & 0xFFFFF) / 0x100000
            if is_category[drawn]:
                top = one if along < 0.5 else two
                bottom = top - 0.5
            else:
                bottom, top = -np.inf, min(one, two) + along * abs(one - two)
            inside[:] = 0
            for row in own:
                inside[classes[row]] += (bottom < values[row]) & (values[row] <= top)
            within, squares_within, squares_without = 0, 0, 0
            for each in range(len(total)):
                within += inside[each]
                squares_within += inside[each] ** 2
                squares_without += (total[each] - inside[each]) ** 2
            if 0 < within < size:
                purity = squares_within / within + squares_without / (size - within)
                if purity > best:
                    best, column[node], low[node], high[node] = purity, drawn, bottom, top
            tried += 1
            if tried == tries:
                break
        if best:
            values, first, second = cells[column[node]], 0, 0
            for row in own:
                own[first] = spare[second] = row
                is_inside = (low[node] < values[row]) & (values[row] <= high[node])
                first += 1 - is_inside
                second += is_inside
            for index in range(second):
                own[first + index] = spare[index]
            child[node] = count
            starts[count], stops[count + 1] = starts[node], stops[node]
            stops[count] = starts[count + 1] = starts[node] + first
            depths[count] = depths[count + 1] = depths[node] + 1
            count += 2
    return column[:count].copy(), low[:count].copy(), high[:count].copy(), child[:count].copy()


def add_votes(tree: Tree, cells: Floats, votes: Integers) -> None:
    """Adds 1 to `votes[row, class]` for each row of `cells`."""
    _descend(*tree, cells, votes)


@numba.njit(nogil=True, cache=True)
def _descend(
    column: Integers, low: Floats, high: Floats, child: Integers, cells: Floats, votes: Integers
) -> None:
    """All rows take one step at a time, without a branch that the processor could guess wrongly."""
    size = cells.shape[1]
    moving, nodes = np.empty(size, np.uint32), np.zeros(size, np.uint32)
    for row in range(size):
        moving[row] = row
    count = size if child[0] >= 0 else 0
    while count:
        still = 0
        for index in range(count):
            row = moving[index]
            node = nodes[row]
            value = cells[column[node], row]
            nodes[row] = child[node] + ((low[node] < value) & (value <= high[node]))
            moving[np.uint32(still)] = row
            still += child[nodes[row]] >= 0
        count = still
    for row in range(size):
        votes[row, -1 - child[nodes[row]]] += 1
