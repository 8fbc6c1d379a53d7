"""A last exchange across the regions of a part, among some of its rows, under the exact potential of all.

It mends what regions cannot: their rounded counts, and outliers, which matter most and reach furthest.
"""

from collections.abc import Callable

import numpy as np

from core.sampling.distances import distance_cost, potentials, tiled
from core.sampling.exchange import NOISE, cooling, exchange_in_blocks
from core.sampling.partition import group_by, partition
from core.support.arrays import Flags, Floats, Integers

_DISTANCES = 4e8
_OUTLIER_SHARE, _CHOSEN_SHARE = 0.25, 0.15
"""Of the rows that take part. The rest are places for the choices to move to."""
_BLOCK_ROWS, _PASSES, _SWEEPS = 512, 4, 8
_COOLNESS = 0.25
"""Among some of the rows, choices seem further apart than they are, which would overheat them."""


def settle(
    points: Floats,
    stratum: Integers,
    chosen: Flags,
    rows: Integers,
    random: np.random.Generator,
    pulse: Callable[[], None],
) -> None:
    """Changes `chosen` in place, at the part's `rows`."""
    cost = distance_cost(points.shape[1])
    size = min(len(rows) // 4, int(_DISTANCES / (len(points) * cost)))
    flags = chosen[rows]
    share = flags.mean()
    is_fewer = flags ^ (share > 0.5)
    chances = size * np.where(is_fewer, _CHOSEN_SHARE, 1 - _OUTLIER_SHARE - _CHOSEN_SHARE)
    takes_part = (
        random.random(len(rows)) * np.bincount(is_fewer, minlength=2)[is_fewer.view(np.uint8)] < chances
    )
    outliers = int(_OUTLIER_SHARE * size)
    takes_part[np.argpartition(-np.einsum("ij,ij->i", points, points)[rows], outliers)[:outliers]] = True
    pool, _ = group_by(rows[takes_part], stratum[rows[takes_part]], int(stratum.max()) + 1)
    if len(pool) < 2:
        return
    tiles = tiled(points, pool)
    potential = potentials(points, rows, share - flags, tiles, len(pool), pulse)
    own, choice = points[pool], chosen[pool]
    for heat in cooling(_PASSES, _SWEEPS) * np.float32(_COOLNESS):
        pulse()
        blocks, state = partition(own, np.arange(len(pool)), _BLOCK_ROWS, random), int(random.integers(2**31))
        exchange_in_blocks(own, tiles, *blocks, stratum[pool], choice, potential, heat, NOISE, state)
    chosen[pool] = choice
