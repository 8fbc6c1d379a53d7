"""The three methods: how many rows each stratum keeps, which ones, and what they weigh."""

from dataclasses import dataclass

import numpy as np

from core.sampling.matched import match
from core.sampling.plan import Plan
from core.sampling.quotas import Cells, classic_quotas, find_cells, proportional_quotas
from core.sampling.space import Space
from core.sampling.strata import Strata, rows_by_stratum
from core.sampling.target import Target
from core.sampling.weights import cell_weights
from core.settings.choices import Method
from core.support.arrays import Flags, Floats, Integers
from core.support.progress import Checkpoint, portion, unwatched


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
    plan: Plan | Target,
    space: Space | None,
    seed: int,
    checkpoint: Checkpoint = unwatched,
) -> Sample:
    """Only `matched` needs `space`. If that has no axes, all rows are alike and it draws at random."""
    if isinstance(plan, Target):
        plan = Plan(np.array([plan.rows]), share=plan.share)
    random = np.random.default_rng(seed)
    part = plan.part_of_each(len(strata.stratum))
    kept = np.zeros(len(part), bool) if plan.fixed is None else plan.fixed.copy()
    free = np.flatnonzero(~kept)
    totals = plan.rows - np.bincount(part[kept], minlength=len(plan.rows))
    cells = find_cells(part[free], strata.stratum[free], strata.counts.size)
    if method is Method.CLASSIC:
        quotas = classic_quotas(cells, totals, None if kept.any() else plan.share, random)
    else:
        quotas = proportional_quotas(cells.sizes, cells.part, totals, random)
    kept[free] = _at_random(cells, quotas, random)
    if method not in (Method.RANDOM, Method.CLASSIC):
        assert space is not None
        members = rows_by_stratum(part[free], np.bincount(part[free], minlength=len(totals)))
        for index in np.flatnonzero(totals >= (20 if len(totals) > 1 else 1)) if space.points.size else ():
            cell, rows = cells.of_row[members[index]], free[members[index]]
            step = portion(checkpoint, index / len(totals), (index + 1) / len(totals))
            own_quotas = quotas[cell.min() : cell.max() + 1]
            kept[rows] = match(space.points[rows], cell - cell.min(), own_quotas, seed, step)
    return weighted_sample(strata, plan, kept, space)


def weighted_sample(
    strata: Strata, plan: Plan | Flags, kept: Flags | None = None, space: Space | None = None
) -> Sample:
    """The weights that `draw` gives these rows, if it is given the same `space`. Ignores `plan.rows`."""
    if not isinstance(plan, Plan):
        plan, kept = Plan(np.array([plan.sum()])), plan
    assert kept is not None
    part = plan.part_of_each(len(kept))
    fixed = np.zeros(len(kept), bool) if plan.fixed is None else plan.fixed & kept
    # Where nothing but fixed rows is kept, they have to stand for the others.
    fixed &= (np.bincount(part, kept & ~fixed) > 0)[part]
    cells = find_cells(part[~fixed], strata.stratum[~fixed], strata.counts.size)
    drawn = cells.of_row[kept[~fixed]]
    positions = np.flatnonzero(kept)
    weights = np.ones(len(positions))
    weights[~fixed[positions]] = cell_weights(
        cells, np.bincount(drawn, minlength=len(cells.sizes)), strata.counts.shape
    )[drawn]
    counts = np.bincount(strata.stratum[positions], minlength=strata.counts.size)
    return Sample(positions, weights, counts.reshape(strata.counts.shape))


def _at_random(cells: Cells, quotas: Integers, random: np.random.Generator) -> Flags:
    shuffled = random.permutation(len(cells.of_row))
    shuffled = shuffled[np.argsort(cells.of_row[shuffled], kind="stable")]
    kept = np.empty(len(shuffled), bool)
    kept[shuffled] = np.arange(len(kept)) < np.repeat(
        np.cumsum(cells.sizes) - cells.sizes + quotas, cells.sizes
    )
    return kept
