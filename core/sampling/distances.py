"""Euclidean distances in bulk: a matrix product gives their squares, and a kernel takes the roots."""

import numba
import numpy as np

from core.sampling.space import spans
from core.support.arrays import Floats
from core.support.threads import parallel_map

_TILE_TARGETS, _TILE_SOURCES = 128, 1024


def lift(points: Floats) -> Floats:
    """Rows (x, |x|², 1), the form that the functions here take. Centre the points first, for precision."""
    lifted = np.ones((len(points), points.shape[1] + 2), np.float32)
    lifted[:, :-2] = points
    lifted[:, -2] = np.einsum("ij,ij->i", points, points)
    return lifted


def distance_matrix(points: Floats) -> Floats:
    distances = _partners(points) @ np.ascontiguousarray(points.T)
    _take_roots(distances.ravel())
    np.fill_diagonal(distances, 0)
    return distances


def distance_sums(targets: Floats, sources: Floats, charges: Floats) -> Floats:
    """Each target's distances to the sources, times their charges, summed.

    Tiles stay in the processor's cache, and are short enough to add up in single precision.
    """
    sums = np.zeros(len(targets))
    partners = _partners(targets)
    tiles = [
        (np.ascontiguousarray(sources[span].T), charges[span].astype(np.float32))
        for span in spans(len(sources), _TILE_SOURCES)
    ]

    def add(span: slice) -> None:
        for columns, tile_charges in tiles:
            _add_roots(partners[span] @ columns, tile_charges, sums[span])

    parallel_map(add, spans(len(targets), _TILE_TARGETS))
    return sums


def distance_cost(axes: int) -> float:
    """The work of one distance, relative to one on ten axes. The root weighs as much as 40 products."""
    return (axes + 40) / 50


def _partners(points: Floats) -> Floats:
    """Rows (−2x, 1, |x|²), whose product with a lifted y is |x − y|²."""
    partners = points * np.float32(-2)
    partners[:, -2], partners[:, -1] = 1, points[:, -2]
    return partners


@numba.njit(nogil=True, cache=True, fastmath=True)
def _take_roots(squares: Floats) -> None:
    for index in range(len(squares)):
        squares[index] = np.sqrt(abs(squares[index]))


@numba.njit(nogil=True, cache=True, fastmath=True)
def _add_roots(squares: Floats, charges: Floats, sums: Floats) -> None:
    for target in range(len(sums)):
        total = np.float32(0)
        for source in range(len(charges)):
            total += charges[source] * np.sqrt(abs(squares[target, source]))
        sums[target] += total
