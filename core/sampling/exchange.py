"""The annealed exchange of chosen rows for others, inside one block of rows at a time.

Give each row a *charge*: the share of rows to choose, less 1 if it is chosen. A row's *potential* is the sum
of its distances to all rows, each times that row's charge. Moving a choice from row a to row b then changes
the energy distance (Székely and Rizzo, 2013) in proportion to potential[b] − potential[a] + distance[a, b].
"""

import numpy as np

from core.sampling.distances import TILE, add_potentials, fill_distances, kernel, tiled
from core.support.arrays import Flags, Floats, Integers

_LARGEST_BLOCK = 2048
_HOT, _COLD = 0.08, 0.01
"""As shares of the distance between neighbouring choices. Hotter only stirs, and colder only waits."""
_SETTLING_SWEEPS = 2
_TAKEN = np.float32(1e30)
_NOISE_OFFSETS = 4096
NOISE = np.random.default_rng(0).gumbel(size=_NOISE_OFFSETS + _LARGEST_BLOCK).astype(np.float32)


def cooling(passes: int, sweeps: int) -> Floats:
    """(passes, sweeps) temperatures, ending with sweeps that only go downhill."""
    temperatures = np.zeros(passes * sweeps, np.float32)
    temperatures[:-_SETTLING_SWEEPS] = np.geomspace(_HOT, _COLD, passes * sweeps - _SETTLING_SWEEPS)
    return temperatures.reshape(passes, sweeps)


@kernel
def exchange_in_blocks(
    points: Floats,
    tiles: Floats,
    rows: Integers,
    bounds: Integers,
    stratum: Integers,
    chosen: Flags,
    potential: Floats,
    temperatures: Floats,
    noise: Floats,
    state: int,
) -> None:
    """Improves `chosen` in each block `rows[bounds[i]:bounds[i + 1]]`, whose rows are in order of stratum.

    Given the `tiles` of all points, `potential` is that of all of them, and is kept up to date. Given none,
    it is only what comes from outside these points, and each block adds its own.
    """
    for index in range(len(bounds) - 1):
        block = rows[bounds[index] : bounds[index + 1]]
        size = len(block)
        own_tiles = tiled(points, block)
        distances = np.empty((len(own_tiles) * TILE, len(own_tiles) * TILE), np.float32)
        fill_distances(points, block, own_tiles, distances)
        local, taken = np.empty(size, np.float32), np.empty(size, np.float32)
        starts, stops = np.empty(size, np.int64), np.empty(size, np.int64)
        count = 0
        for at in range(size):
            # Only differences matter, and they would drown in a large common part in single precision.
            local[at] = potential[block[at]] - potential[block[0]]
            taken[at] = _TAKEN * chosen[block[at]]
            count += chosen[block[at]]
            back = size - 1 - at
            starts[at] = starts[at - 1] if at and stratum[block[at - 1]] == stratum[block[at]] else at
            stops[back] = (
                stops[back + 1] if at and stratum[block[back + 1]] == stratum[block[back]] else back + 1
            )
        if not len(tiles):
            for source in range(size):
                charge = np.float32(count / size - chosen[block[source]])
                for at in range(size):
                    local[at] += charge * distances[source, at]
        state = _sweep(distances, local, taken, starts, stops, temperatures, noise, state)
        moved, charges, count = np.empty(size, np.int64), np.empty(size, np.float64), 0
        for at in range(size):
            if chosen[block[at]] != (taken[at] > 0):
                moved[count], charges[count] = block[at], 1 if chosen[block[at]] else -1
                chosen[block[at]] = taken[at] > 0
                count += 1
        add_potentials(points, moved[:count], charges, tiles, potential)


@kernel
def _sweep(
    distances: Floats,
    potential: Floats,
    taken: Floats,
    starts: Integers,
    stops: Integers,
    temperatures: Floats,
    noise: Floats,
    state: int,
) -> int:
    """Lifts each choice in turn and drops it on a free row of its stratum, likelier the lower its potential.

    Taking the best row after adding Gumbel noise draws from exactly the Boltzmann distribution. A choice's
    temperature scales with the distance to its nearest fellow, so that dense and sparse parts cool together.
    """
    size = len(taken)
    places = np.empty(size, np.uint64)
    spacings = np.empty(size, np.float32)
    count = 0
    for row in range(size):
        if taken[row]:
            places[count] = row
            count += 1
    for mover in range(count):
        spacing = _TAKEN if count > 1 else np.float32(0)
        for other in range(count):
            spacing = min(spacing, _TAKEN if other == mover else distances[places[mover], places[other]])
        spacings[mover] = spacing
    for temperature in temperatures:
        for mover in range(count):
            old = places[mover]
            # A linear congruential step picks where to read the shared noise.
            state = (state * 1103515245 + 12345) & 0x7FFFFFFF
            offset = np.uint64((state >> 12) % _NOISE_OFFSETS)
            heat = temperature * spacings[mover]
            cost = potential[old] - heat * noise[offset + old]
            best = np.int32(0)
            for row in range(np.uint64(starts[old]), np.uint64(stops[old])):
                gain = cost - (potential[row] + distances[old, row] + taken[row] - heat * noise[offset + row])
                # The row rides in the gain's lowest bits: a maximum vectorises, and an argmax does not.
                key = np.int32((np.float32(gain).view(np.int32) & np.int32(-_LARGEST_BLOCK)) | np.int32(row))
                best = max(best, key)
            if best >= _LARGEST_BLOCK:
                new = np.uint64(best & (_LARGEST_BLOCK - 1))
                for row in range(size):
                    potential[row] += distances[old, row] - distances[new, row]
                taken[old], taken[new] = 0, _TAKEN
                places[mover] = new
    return state
