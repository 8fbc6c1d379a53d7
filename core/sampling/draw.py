"""The three methods: how many rows each stratum keeps, which ones, and what they weigh."""

from dataclasses import dataclass, replace

import numpy as np

from core.sampling.balance import balance
from core.sampling.fixed_rows import without_fixed_rows
from core.sampling.matched import match
from core.sampling.plan import Plan
from core.sampling.quotas import Cells, classic_quotas, draw_at_random, find_cells, proportional_quotas
from core.sampling.space import Space
from core.sampling.strata import Strata
from core.sampling.weights import cell_weights
from core.settings.choices import Method
from core.support.arrays import Flags, Floats, Integers
from core.support.progress import Checkpoint, portion, unwatched
from core.support.scratch import spans


@dataclass(frozen=True, eq=False)
class Sample:
    positions: Integers
    """The kept rows' rising positions within the group."""
    weights: Floats
    """The rows that each kept row stands for. They sum to the size of each part that keeps a row."""
    counts: Integers
    """Kept rows in each component (down) and band (across)."""


def draw(
    method: Method,
    strata: Strata,
    plan: Plan,
    space: Space | None,
    seed: int,
    checkpoint: Checkpoint = unwatched,
) -> Sample:
    """`random` and `classic` need no `space`. If that has no axes, all rows are alike and any will do."""
    random = np.random.default_rng(seed)
    has_fixed_rows = plan.fixed is not None and bool(plan.fixed.any())
    free = without_fixed_rows(plan, strata, space) if has_fixed_rows else plan
    cells = _cells(strata, free, portion(checkpoint, 0, 0))
    if method is Method.CLASSIC:
        quotas = classic_quotas(cells, free.rows, free.share, random)
    else:
        quotas = proportional_quotas(cells.sizes, cells.part, free.rows, random)
    if method in (Method.RANDOM, Method.CLASSIC) or not (space and space.points.shape[1]):
        kept = draw_at_random(cells, quotas, random, checkpoint)
    else:
        kept = match(space.points, cells, quotas, seed, portion(checkpoint, 0, 0.95))
        balance(space, cells, kept, seed, portion(checkpoint, 0.95, 1))
    return weighted_sample(strata, plan, kept, space) if has_fixed_rows else _weigh(strata, cells, kept)


def weighted_sample(strata: Strata, plan: Plan, kept: Flags, space: Space | None = None) -> Sample:
    """The weights that `draw` gives these rows, if it is given the same `space`. Ignores `plan.rows`."""
    if plan.fixed is None or not plan.fixed.any():
        return _weigh(strata, _cells(strata, plan), kept)
    part = plan.part_of_each(len(kept))
    rows = np.bincount(part[kept], minlength=len(plan.rows))
    fixed = plan.fixed & kept
    zoned = without_fixed_rows(replace(plan, rows=rows, fixed=fixed), strata, space)
    assert zoned.part is not None
    # A part that keeps only fixed rows needs them to stand for its others, and one whose rows were chosen
    # elsewhere may have a zone with none. Each such part becomes one zone.
    zones = (len(zoned.rows) - 1) // len(rows)
    is_bare = np.bincount(zoned.part[kept], minlength=len(zoned.rows)) == 0
    is_bare &= zoned.rows > 0
    only_fixed = rows == np.bincount(part[fixed], minlength=len(rows))
    is_merged = is_bare[:-1].reshape(-1, zones).any(axis=1) | only_fixed
    for span in spans(len(kept)) if is_merged.any() else ():
        own = part[span].astype(np.int32)
        moved = is_merged[own] & (only_fixed[own] | ~fixed[span])
        zoned.part[span][moved] = own[moved] * zones
    return _weigh(strata, _cells(strata, zoned), kept)


def _cells(strata: Strata, plan: Plan, checkpoint: Checkpoint = unwatched) -> Cells:
    part = plan.part_of_each(len(strata.stratum))
    return find_cells(part, strata.stratum, strata.counts.size, checkpoint)


def _weigh(strata: Strata, cells: Cells, kept: Flags) -> Sample:
    positions, by_cell = np.flatnonzero(kept), cells.count(kept)
    weights, table = np.empty(len(positions)), cell_weights(cells, by_cell, strata.counts.shape)
    for span in spans(len(positions)):
        weights[span] = table[cells.of_row[positions[span]]]
    counts = np.bincount(cells.stratum, by_cell, strata.counts.size).astype(np.int64)
    return Sample(positions, weights, counts.reshape(strata.counts.shape))
