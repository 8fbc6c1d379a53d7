"""The annealed exchange of chosen rows for others, inside one block of rows.

Give each row a *charge*: the share of rows to choose, less 1 if it is chosen. A row's *potential* is the sum
of its distances to all rows, each times that row's charge. Moving a choice from row a to row b then changes
the energy distance in proportion to potential[b] − potential[a] + distance[a, b].
"""

import numba
import numpy as np

from core.support.arrays import Flags, Floats, Integers

_LARGEST_BLOCK = 2048
_HOT, _COLD = 0.08, 0.01
_SETTLING_SWEEPS = 3
_TAKEN = np.float32(1e30)
_NOISE_OFFSETS = 4096
_NOISE = np.random.default_rng(0).gumbel(size=_NOISE_OFFSETS + _LARGEST_BLOCK).astype(np.float32)


def cooling(passes: int, sweeps: int) -> Floats:
    """A temperature for each sweep of each pass, ending with sweeps that only go downhill."""
    temperatures = np.zeros(passes * sweeps, np.float32)
    temperatures[:-_SETTLING_SWEEPS] = np.geomspace(_HOT, _COLD, passes * sweeps - _SETTLING_SWEEPS)
    return temperatures.reshape(passes, sweeps)


def exchange(
    distances: Floats,
    stratum: Integers,
    chosen: Flags,
    potential: Floats,
    temperatures: Floats,
    random: np.random.Generator,
) -> Flags:
    """A closer choice, with as many rows from each stratum as before. The rows are in order of stratum."""
    assert len(chosen) <= _LARGEST_BLOCK
    improved = chosen.copy()
    _sweep(
        distances,
        # Only differences matter, and they would drown in a large common part in single precision.
        (potential - potential[len(potential) // 2]).astype(np.float32),
        improved,
        stratum.searchsorted(stratum, "left"),
        stratum.searchsorted(stratum, "right"),
        temperatures,
        _NOISE,
        int(random.integers(2**31)),
    )
    return improved


@numba.njit(nogil=True, cache=True, fastmath=True)
def _sweep(
    distances: Floats,
    potential: Floats,
    chosen: Flags,
    starts: Integers,
    stops: Integers,
    temperatures: Floats,
    noise: Floats,
    state: int,
) -> None:
    """Lifts each choice in turn and drops it on a free row of its stratum, likelier the lower its potential.

    Taking the best row after adding Gumbel noise draws from exactly the Boltzmann distribution. A choice's
    temperature scales with the distance to its nearest fellow, so that dense and sparse parts cool together.
    """
    size = len(chosen)
    taken = np.zeros(size, np.float32)
    places = np.empty(size, np.uint64)
    spacings = np.empty(size, np.float32)
    count = 0
    for row in range(size):
        if chosen[row]:
            taken[row] = _TAKEN
            places[count] = row
            count += 1
    for mover in range(count):
        spacing = _TAKEN if count > 1 else np.float32(0)
        for other in range(count):
            if other != mover:
                spacing = min(spacing, distances[places[mover], places[other]])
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
                chosen[old], chosen[new] = False, True
                places[mover] = new
