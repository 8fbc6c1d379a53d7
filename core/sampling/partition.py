"""Splitting rows into compact groups, differently each time."""

from collections.abc import Callable

import numpy as np

from core.sampling.distances import distance_cost, kernel, nearest
from core.support.arrays import Floats, Integers
from core.support.scratch import spans
from core.support.threads import parallel_map

_ROUNDS, _ROWS_PER_CENTRE = 3, 32
"""More of either makes the groups hardly rounder."""
_DISTANCES_AT_ONCE = 2e7


def partition(
    points: Floats,
    rows: Integers,
    size: int,
    random: np.random.Generator,
    pulse: Callable[[], None] = lambda: None,
) -> tuple[Integers, Integers]:
    """The rows by group, in their order within each, and the (groups + 1,) bounds of the groups.

    Groups have about `size` rows and at most twice that. They come from a rough k-means (Lloyd, 1982): in
    many dimensions its round groups part far fewer neighbours than the wedges of a k-d tree do.
    """
    count = round(len(rows) / size)
    if count < 2:
        return rows, np.array([0, len(rows)])
    step = max(512, int(_DISTANCES_AT_ONCE / (count * distance_cost(points.shape[1]))))

    def labels_of(some: Integers) -> Integers:
        pulse()
        return nearest(points, some, centres)

    centres = points[rows[random.integers(len(rows), size=count)]]
    for some in rows[random.integers(len(rows), size=(_ROUNDS, count * _ROWS_PER_CENTRE))]:
        _move_centres(points, some, labels_of(some), centres)
    # Reading the points in their own order is quicker, when all are wanted.
    is_whole = len(rows) == len(points)
    visited = np.arange(len(rows)) if is_whole else rows
    labels = np.concatenate(parallel_map(labels_of, [visited[span] for span in spans(len(rows), step)]))
    grouped, bounds = group_by(rows, labels[rows] if is_whole else labels, count)
    return grouped, _cut_long_groups(bounds, 2 * size)


def group_by(rows: Integers, labels: Integers, count: int) -> tuple[Integers, Integers]:
    """A stable counting sort of the rows by their labels, and the (count + 1,) bounds of each label."""
    grouped, bounds = np.empty(len(rows), np.int64), np.zeros(count + 1, np.int64)
    _count_and_place(rows, labels.astype(np.int32, copy=False), grouped, bounds)
    return grouped, bounds


@kernel
def _count_and_place(rows: Integers, labels: Integers, grouped: Integers, bounds: Integers) -> None:
    for label in labels:
        bounds[label + 1] += 1
    start = 0
    for label in range(1, len(bounds)):
        bounds[label], start = start, start + bounds[label]
    for index in range(len(rows)):
        grouped[bounds[labels[index] + 1]] = rows[index]
        bounds[labels[index] + 1] += 1


@kernel
def _move_centres(points: Floats, rows: Integers, labels: Integers, centres: Floats) -> None:
    seen = np.zeros(len(centres), np.float32)
    for index in range(len(rows)):
        label = labels[index]
        seen[label] += 1
        for axis in range(points.shape[1]):
            centres[label, axis] += (points[rows[index], axis] - centres[label, axis]) / seen[label]


@kernel
def _cut_long_groups(bounds: Integers, longest: int) -> Integers:
    """Repeated rows all have the same nearest centre. Empty groups are dropped."""
    cuts, count = np.zeros(len(bounds) + bounds[-1] // longest, np.int64), 1
    for group in range(len(bounds) - 1):
        size = bounds[group + 1] - bounds[group]
        pieces = (size + longest - 1) // longest
        for piece in range(1, pieces + 1):
            cuts[count] = bounds[group] + size * piece // pieces
            count += 1
    return cuts[:count]
