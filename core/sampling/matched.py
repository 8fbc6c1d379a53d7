"""The matched method: within the quotas, the rows with the lowest energy distance to all rows.

It starts from rows spread evenly over each stratum, improves compact lanes of rows side by side, and ends by
settling the outliers, which matter most and reach across lanes.
"""

import math

import numpy as np

from core.sampling.cells import split_into_cells
from core.sampling.distances import distance_cost, distance_matrix, distance_sums, lift
from core.sampling.effort import BLOCK_ROWS, plan_effort
from core.sampling.exchange import cooling, exchange
from core.sampling.lane import Problem, improve_lane
from core.sampling.space import spans
from core.sampling.strata import proportional_quotas, rows_by_stratum
from core.support.arrays import Flags, Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, portion
from core.support.threads import parallel_map

_MATCHING = Message("Choosing the rows that match best")

_SHORTLISTED_PER_CHOICE, _SMALLEST_SHORTLIST = 40, 8000
_BARRED_CHOICES, _MOST_BARRED_SHARE = 4, 0.1
_OUTLIERS, _ORDINARY_ROWS = 384, 128
_OUTLIER_SWEEPS = 100
_SOURCES_AT_ONCE = 16_384


def match(points: Floats, stratum: Integers, quotas: Integers, seed: int, checkpoint: Checkpoint) -> Flags:
    """Flags exactly `quotas[s]` rows of each stratum s."""
    size = len(points)
    counts = np.bincount(stratum, minlength=len(quotas))
    if quotas.sum() == size:
        return np.ones(size, bool)
    if 2 * quotas.sum() > size:
        # The removed rows match the whole exactly when the kept ones do, and there are fewer to place.
        return ~match(points, stratum, counts - quotas, seed, checkpoint)
    shortlist_size = max(_SHORTLISTED_PER_CHOICE * int(quotas.sum()), _SMALLEST_SHORTLIST)
    if 3 * shortlist_size > size:
        return _anneal(points, stratum, counts, quotas, seed, checkpoint)
    # So few choices would each be stuck in a region. They move freely in a matched sample of middling size.
    shortlist_quotas = np.maximum(quotas, proportional_quotas(counts[:, None], shortlist_size).ravel())
    kept = match(points, stratum, shortlist_quotas, seed, portion(checkpoint, 0, 0.7))
    kept[kept] = match(points[kept], stratum[kept], quotas, seed, portion(checkpoint, 0.7, 1))
    return kept


def _anneal(
    points: Floats, stratum: Integers, counts: Integers, quotas: Integers, seed: int, checkpoint: Checkpoint
) -> Flags:
    size, axes = points.shape
    share = float(quotas.sum() / size)
    effort = plan_effort(size, axes, share)
    work, done = size * (effort.passes + (effort.lanes > 1)), 0.0

    def advance(amount: float) -> None:
        nonlocal done
        done += amount
        checkpoint(Progress(_MATCHING, min(done / work, 1.0)))

    def cut_lane(rows: Integers, random: np.random.Generator) -> list[Integers]:
        """Its regions, each with near rows next to each other."""
        advance(0)
        regions = split_into_cells(points, rows, math.ceil(len(rows) / effort.region_rows), random)
        cells = math.ceil(len(regions[0]) * effort.candidate_share / BLOCK_ROWS)
        return [np.concatenate(split_into_cells(points, region, cells, random)) for region in regions]

    random = np.random.default_rng(seed)
    streams = random.spawn(effort.lanes)
    lane_rows = split_into_cells(points, np.arange(size), effort.lanes, random, lambda: advance(0))
    lanes = parallel_map(lambda lane: cut_lane(lane_rows[lane], streams[lane]), range(effort.lanes))
    order = np.concatenate([region for lane in lanes for region in lane])
    members = [order[places] for places in rows_by_stratum(stratum[order], counts)]
    chosen = _spread_evenly(members, quotas, random)
    # A table that needs lanes is too large for two seeds to end at the same rows.
    barred = _bar_some(chosen, share, random) if effort.lanes == 1 else np.zeros(size, bool)
    problem = Problem(points, stratum, chosen, barred, effort, advance)
    parallel_map(lambda lane: improve_lane(problem, lanes[lane], streams[lane]), range(effort.lanes))
    if effort.lanes > 1:
        _settle_outliers(problem, members, share, random)
    return chosen


def _spread_evenly(members: list[Integers], quotas: Integers, random: np.random.Generator) -> Flags:
    chosen = np.zeros(sum(map(len, members)), bool)
    for rows, quota in zip(members, quotas, strict=True):
        if quota:
            chosen[rows[(np.arange(quota) * len(rows) + random.integers(len(rows))) // quota]] = True
    return chosen


def _bar_some(chosen: Flags, share: float, random: np.random.Generator) -> Flags:
    """A small or one-column table has one best sample. Barring a few rows gives each seed its own."""
    free = np.flatnonzero(~chosen)
    barred = np.zeros(len(chosen), bool)
    count = min(int(_BARRED_CHOICES / share), int(_MOST_BARRED_SHARE * len(chosen)))
    barred[random.choice(free, count, replace=False)] = True
    return barred


def _settle_outliers(
    problem: Problem, members: list[Integers], share: float, random: np.random.Generator
) -> None:
    """Exchanges the farthest rows, and some of every stratum, under the exact potential of all rows."""
    points, chosen = problem.points, problem.chosen
    count = min(_OUTLIERS, len(points) - 1)
    farthest = np.argpartition(-np.einsum("ij,ij->i", points, points), count)[:count]
    occupied = [rows for rows in members if len(rows)]
    ordinary = [random.choice(rows, _ORDINARY_ROWS // len(occupied)) for rows in occupied]
    block = np.unique(np.concatenate([farthest, *ordinary]))
    block = block[problem.stratum[block].argsort(kind="stable")]
    lifted = lift(points[block])

    def potential_from(span: slice) -> Floats:
        problem.advance(len(chosen[span]))
        return distance_sums(lifted, lift(points[span]), share - chosen[span])

    step = int(_SOURCES_AT_ONCE / distance_cost(points.shape[1]))
    potential = np.sum(parallel_map(potential_from, spans(len(points), step)), axis=0)
    temperatures = cooling(1, _OUTLIER_SWEEPS)[0]
    chosen[block] = exchange(
        distance_matrix(lifted), problem.stratum[block], chosen[block], potential, temperatures, random
    )
