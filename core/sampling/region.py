"""Improving the choice within a *region*: a compact set of rows of one part, which feel each other exactly.

Each pass cuts the region afresh into blocks for the exchange, so that choices can travel across it.
"""

import math
from collections.abc import Callable

import numpy as np

from core.sampling.distances import add_potentials, tiled
from core.sampling.effort import Effort
from core.sampling.exchange import NOISE, cooling, exchange_in_blocks
from core.sampling.far_field import FarField
from core.sampling.partition import partition
from core.sampling.quotas import EvenSpread
from core.support.arrays import Flags, Floats, Integers
from core.support.scratch import spans

_CANDIDATES_PER_CHOICE = 20
"""With fewer choices than that, a pass considers only some rows, so that a block still holds many choices."""
_BARRED_CHOICES, _MOST_BARRED_SHARE = 4, 0.1
_SOURCES_AT_ONCE = 2048


def improve_region(
    points: Floats,
    stratum: Integers,
    chosen: Flags,
    effort: Effort,
    far_field: FarField | None,
    random: np.random.Generator,
    advance: Callable[[float], None],
) -> Flags:
    """A closer choice, with as many rows from each stratum. The rows are in order of stratum.

    `far_field` is `None` for a region that is the whole table. `advance` hears of the work done, in rows.
    """
    size, rows = len(points), np.arange(len(points))
    # The removed rows match the whole exactly when the kept ones do, and there may be fewer to place.
    is_inverted = bool(2 * np.count_nonzero(chosen) > size)
    chosen = chosen ^ is_inverted
    share = np.count_nonzero(chosen) / size
    tiles = tiled(points, rows)
    potential = far_field.potential_at(points, tiles) * (-1) ** is_inverted if far_field else np.zeros(size)
    allowed = np.ones(size, bool)
    candidate_share = min(1.0, _CANDIDATES_PER_CHOICE * share)
    # A pass over few candidates is cheap, and sees only some of the rows: take more of them.
    passes = round(effort.passes / math.sqrt(max(candidate_share, 0.1)))
    schedule = cooling(passes, effort.sweeps)
    if far_field and size < 1.5 * effort.block_rows:
        schedule, candidate_share = schedule.reshape(1, -1), 1.0

    blocks = partition(points, rows, int(effort.block_rows / candidate_share), random)
    sizes = np.bincount(stratum)
    spread = EvenSpread(sizes, np.bincount(stratum[chosen], minlength=len(sizes)), random)
    chosen[blocks[0]] = spread.over(stratum[blocks[0]])
    if not far_field:
        # A small or one-column table has one best sample. Barring a few rows gives each seed its own.
        count = min(int(_BARRED_CHOICES / share), int(_MOST_BARRED_SHARE * size))
        allowed[random.choice(rows[~chosen], count, replace=False)] = False

    def exchange(blocks: tuple[Integers, Integers], tiles: Floats, potential: Floats, heat: Floats) -> None:
        state = int(random.integers(2**31))
        exchange_in_blocks(points, tiles, *blocks, stratum, chosen, potential, heat, NOISE, state)
        advance(size / len(schedule))

    # From a rough start, what lies outside a block is mere noise, so the first pass does without it.
    has_rough_pass = far_field is not None and candidate_share == 1
    if has_rough_pass:
        # The blocks do not see each other answer the far field, so each takes on only its part.
        exchange(blocks, tiles[:0], potential / (len(blocks[1]) - 1), schedule[0])
    if len(schedule) > has_rough_pass:
        for span in spans(size, _SOURCES_AT_ONCE):
            advance(0)
            add_potentials(points, rows[span], share - chosen[span], tiles, potential)
    for temperatures in schedule[int(has_rough_pass) :]:
        candidates = np.flatnonzero(chosen | (allowed & (random.random(size) < candidate_share)))
        exchange(partition(points, candidates, effort.block_rows, random), tiles, potential, temperatures)

    if far_field:
        far_field.add(points, (share - chosen) * (-1) ** is_inverted)
    return np.asarray(chosen ^ is_inverted)
