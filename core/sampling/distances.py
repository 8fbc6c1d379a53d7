"""Euclidean distances in bulk, for Numba kernels.

*Targets* are laid out in *tiles*, (tiles, axes, 16), so that one SIMD vector holds one axis of 16 rows.
*Sources* are rows of a plain (rows, axes) array, taken four at a time. Everything is C-ordered float32.
Differences are squared directly, which stays exact for near rows that lie far from the centre.

Numba's cache does not notice edits to this file in the kernels that call it: touch their files too.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from core.support.arrays import Floats, Integers
from core.support.scratch import spans
from core.support.threads import parallel_map

TILE = 16
SOURCES = 4
"""Independent sums in flight hide the four cycles that a multiply-add takes."""
_CACHED_TILES = 32
"""So many tiles of ten axes, and their distances, fit the processor's first cache."""
_DISTANCES_AT_ONCE = 2e7

kernel = numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy", no_cfunc_wrapper=True)


def distance_cost(axes: int) -> float:
    """The work of one distance, relative to one on ten axes. The root weighs as much as five axes."""
    return (axes + 5) / 15


@intrinsic
def _measure(context: Any, points: Any, rows: Any, tiles: Any, tile: Any, out: Any, at: Any) -> Any:
    """Writes the distances from four `rows` to one tile into a 4 × 16 patch of `out`, from `at`.

    Numba's own vectoriser would not keep these sums in registers, and takes four times as long.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        points, tiles, out = (
            context.make_array(signature.args[index])(context, builder, arguments[index])
            for index in (0, 2, 4)
        )
        rows, (top, left) = (cgutils.unpack_tuple(builder, arguments[index]) for index in (1, 5))
        vector, integer = ir.VectorType(ir.FloatType(), TILE), ir.IntType(64)
        axes = builder.extract_value(points.shape, 1)

        def address(array: Any, row: Any, width: Any, column: Any) -> Any:
            return builder.gep(array.data, [builder.add(builder.mul(row, width), column)])

        sums = [cgutils.alloca_once_value(builder, vector(None)) for _ in rows]
        with cgutils.for_range(builder, axes) as loop:
            line = builder.add(builder.mul(arguments[3], axes), loop.index)
            start = address(tiles, line, integer(TILE), integer(0))
            targets = builder.load(builder.bitcast(start, vector.as_pointer()), align=4)
            for row, total in zip(rows, sums, strict=True):
                value = builder.load(address(points, row, axes, loop.index))
                source = builder.insert_element(vector(None), value, integer(0))
                source = builder.shuffle_vector(source, source, ir.VectorType(ir.IntType(32), TILE)(None))
                gap = builder.fsub(targets, source)
                square = builder.fmul(gap, gap, flags=("contract",))
                builder.store(builder.fadd(builder.load(total), square, flags=("contract",)), total)
        root = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector]), f"llvm.sqrt.v{TILE}f32"
        )
        for below, total in enumerate(sums):
            start = address(out, builder.add(top, integer(below)), builder.extract_value(out.shape, 1), left)
            distances = builder.call(root, [builder.load(total)])
            builder.store(distances, builder.bitcast(start, vector.as_pointer()), align=4)

    return numba.void(points, rows, tiles, numba.int64, out, numba.types.UniTuple(numba.int64, 2)), generate


@numba.njit(inline="always")
def _four(rows: Integers, first: int) -> tuple[int, int, int, int]:
    """The last row stands in for any beyond the end."""
    last = len(rows) - 1
    return rows[first], rows[min(first + 1, last)], rows[min(first + 2, last)], rows[min(first + 3, last)]


@kernel
def tiled(points: Floats, rows: Integers) -> Floats:
    tiles = np.empty(((len(rows) + TILE - 1) // TILE, points.shape[1], TILE), np.float32)
    for place in range(len(tiles) * TILE):
        row = rows[min(place, len(rows) - 1)]
        for axis in range(points.shape[1]):
            tiles[place // TILE, axis, place % TILE] = points[row, axis]
    return tiles


@kernel
def fill_distances(points: Floats, rows: Integers, tiles: Floats, out: Floats) -> None:
    """`out` is (rows, targets), with room for whole fours and whole tiles."""
    for first in range(0, len(rows), SOURCES):
        four = _four(rows, first)
        for tile in range(len(tiles)):
            _measure(points, four, tiles, tile, out, (first, tile * TILE))


@kernel
def add_potentials(points: Floats, rows: Integers, charges: Floats, tiles: Floats, sums: Floats) -> None:
    """Adds to each target's float64 sum its distances to the `rows`, times their charges."""
    patch = np.empty((SOURCES, _CACHED_TILES * TILE), np.float32)
    padded = np.empty(len(rows) + SOURCES, np.float32)
    for index in range(len(padded)):
        padded[index] = charges[index] if index < len(rows) else 0
    for start in range(0, len(tiles), _CACHED_TILES):
        some = sums[start * TILE : (start + _CACHED_TILES) * TILE]
        for first in range(0, len(rows), SOURCES):
            four = _four(rows, first)
            for tile in range(min(_CACHED_TILES, len(tiles) - start)):
                _measure(points, four, tiles, start + tile, patch, (0, tile * TILE))
            a, b, c, d = padded[first], padded[first + 1], padded[first + 2], padded[first + 3]
            for at in range(len(some)):
                some[at] += a * patch[0, at] + b * patch[1, at] + c * patch[2, at] + d * patch[3, at]


def potentials(
    points: Floats, rows: Integers, charges: Floats, tiles: Floats, targets: int, pulse: Callable[[], None]
) -> Floats:
    """Each target's sum of distances to the `rows` times their charges, on every thread."""

    def from_some(span: slice) -> Floats:
        pulse()
        sums = np.zeros(targets)
        add_potentials(points, rows[span], charges[span], tiles, sums)
        return sums

    step = int(_DISTANCES_AT_ONCE / (targets * distance_cost(points.shape[1]))) + 1
    return np.asarray(np.sum(parallel_map(from_some, spans(len(rows), step)), axis=0))


@kernel
def nearest(points: Floats, rows: Integers, centres: Floats) -> Integers:
    """The number of each row's nearest centre."""
    labels = np.empty(len(rows), np.int32)
    patch = np.empty((SOURCES, _CACHED_TILES * TILE), np.float32)
    least = np.empty(_CACHED_TILES * TILE, np.float32)
    for start in range(0, len(rows), len(least)):
        tiles, best = tiled(points, rows[start : start + len(least)]), labels[start : start + len(least)]
        for at in range(len(best)):
            least[at], best[at] = 1e30, 0
        for first in range(0, len(centres), SOURCES):
            last = len(centres) - 1
            four = first, min(first + 1, last), min(first + 2, last), min(first + 3, last)
            for tile in range(len(tiles)):
                _measure(centres, four, tiles, tile, patch, (0, tile * TILE))
            for below in range(SOURCES):
                label = np.int32(first + below)
                for at in range(len(best)):
                    best[at] = label if patch[below, at] < least[at] else best[at]
                    least[at] = min(least[at], patch[below, at])
    return labels
