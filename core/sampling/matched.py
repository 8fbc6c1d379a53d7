"""The matched method: within the quotas, the rows with the lowest energy distance to all rows.

These are support points (Mak and Joseph, 2018) that are rows of the table. A *slab* of successive rows is in
hand at a time, which bounds the memory. Each part's rows in it are cut into regions, which get their share
of the quotas and are then improved one by one, in a few *queues* that run side by side.
"""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from core.sampling.effort import Effort, plan_effort
from core.sampling.far_field import FarField, Landmarks
from core.sampling.partition import group_by, partition
from core.sampling.quotas import Cells, EvenSpread, proportional_quotas
from core.sampling.region import improve_region
from core.sampling.settling import settle
from core.support.arrays import Flags, Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, portion
from core.support.scratch import CHUNK_ROWS, spans
from core.support.threads import parallel_map

MATCHING = Message("Choosing the rows that match best")

_SHORTLISTED_PER_CHOICE, _SMALLEST_SHORTLIST = 40, 8000
_FEWEST_CHOICES, _FEW_PARTS = 12, 8
"""Among many regions, one with fewer choices keeps its random start: its best few rows are all central."""
_SPARSE_REGION_ROWS = 3000
"""A region may grow to this size, whatever the effort, in order to hold enough choices."""
_MOST_PARTS = 2000
"""Parts under this fraction of a slab keep their random start too, which bounds the time."""
_ROWS_PER_QUEUE = 2**18
"""A queue has to be long for its far field to cancel the regions' common error."""


def match(points: Floats, cells: Cells, quotas: Integers, seed: int, checkpoint: Checkpoint) -> Flags:
    """Flags exactly `quotas[c]` rows of each cell c. `points` is (rows, axes), float32."""
    random = np.random.default_rng(seed)
    size, axes = points.shape
    totals, sizes = cells.sum_by_part(quotas), cells.sum_by_part(cells.sizes)
    growth = max(_SHORTLISTED_PER_CHOICE, math.ceil(_SMALLEST_SHORTLIST / max(int(totals.sum()), 1)))
    listed = np.minimum(totals * growth, sizes)
    if not 0 < 3 * listed.sum() <= size:
        return _anneal(points, cells, quotas, plan_effort(size, axes), random, checkpoint)
    # So few choices would each be stuck in a region. They move freely in a matched sample of middling size.
    listed = np.maximum(quotas, proportional_quotas(cells.sizes, cells.part, listed, random))
    kept = _anneal(points, cells, listed, plan_effort(size, axes), random, portion(checkpoint, 0, 0.7))
    shortlist = Cells(cells.of_row[kept], cells.part, cells.stratum, listed)
    effort = plan_effort(len(shortlist.of_row), axes)
    kept[kept] = _anneal(points[kept], shortlist, quotas, effort, random, portion(checkpoint, 0.7, 1))
    return kept


def _anneal(
    points: Floats,
    cells: Cells,
    quotas: Integers,
    effort: Effort,
    random: np.random.Generator,
    checkpoint: Checkpoint,
) -> Flags:
    size, done = len(points), 0.0

    def advance(rows: float) -> None:
        nonlocal done
        done += rows
        checkpoint(Progress(MATCHING, min(done / size, 1.0)))

    chosen, spread = np.empty(size, bool), EvenSpread(cells.sizes, quotas, random)
    totals, sizes = cells.sum_by_part(quotas), cells.sum_by_part(cells.sizes)
    choices_per_row = np.minimum(totals, sizes - totals) / np.maximum(sizes, 1)
    slab_rows = math.ceil(size / math.ceil(size / CHUNK_ROWS))
    # The far fields last from slab to slab, or each slab would leave the same small error to add up.
    landmarks = Landmarks(points[random.integers(size, size=effort.landmarks)])
    queues = 2 * math.ceil(slab_rows / (2 * _ROWS_PER_QUEUE))
    far_fields = [FarField(landmarks, is_rough=effort.passes == 1) for _ in range(queues)]
    for slab in spans(size, slab_rows):
        cell = cells.of_row[slab]
        order, by_part = _regions(
            points[slab], cells.part[cell], choices_per_row, effort, random, lambda: advance(0)
        )
        regions = [region for own in by_part for region in own]
        stratum = cells.stratum[cell]
        chosen[slab][order] = spread.over(cell[order])
        advance(len(order) - sum(map(len, regions)))
        _improve(points[slab], stratum, chosen[slab], regions, far_fields, effort, random, advance)
        for own in by_part:
            # A small part among many has little to gain, and would need a pass over the slab all the same.
            if effort.passes > 1 and len(own) > 1 and sum(map(len, own)) * _FEW_PARTS > len(cell):
                settle(
                    points[slab],
                    stratum,
                    chosen[slab],
                    np.sort(np.concatenate(own)),
                    random,
                    lambda: advance(0),
                )
    return chosen


def _regions(
    points: Floats,
    part: Integers,
    choices_per_row: Floats,
    effort: Effort,
    random: np.random.Generator,
    pulse: Callable[[], None],
) -> tuple[Integers, list[list[Integers]]]:
    """All the rows, by region and shuffled within each, and the regions of each part worth improving."""
    shuffled = random.permutation(len(points))
    order, bounds = group_by(shuffled, part[shuffled], len(choices_per_row))
    sizes, regions = np.diff(bounds), []
    wide_enough = np.minimum(2 * _FEWEST_CHOICES / np.maximum(choices_per_row, 1e-9), _SPARSE_REGION_ROWS)
    region_rows = np.maximum(effort.region_rows, wide_enough.astype(int))
    choices = np.minimum(sizes, region_rows) * choices_per_row
    if len(sizes) <= _FEW_PARTS and len(points) <= 3 * _SMALLEST_SHORTLIST:
        worthwhile = choices > 0
    else:
        worthwhile = (choices >= _FEWEST_CHOICES) & (sizes * _MOST_PARTS >= len(points))
    for index in np.flatnonzero(worthwhile):
        rows = order[bounds[index] : bounds[index + 1]]
        rows[:], cuts = partition(points, rows, int(region_rows[index]), random, pulse)
        regions.append([rows[start:stop] for start, stop in pairwise(cuts)])
    return order, regions


def _improve(
    points: Floats,
    stratum: Integers,
    chosen: Flags,
    regions: list[Integers],
    far_fields: list[FarField],
    effort: Effort,
    random: np.random.Generator,
    advance: Callable[[float], None],
) -> None:
    """Changes `chosen` in place. Regions share no rows, and each queue has its own far field."""
    if not regions:
        return
    is_whole = len(regions[0]) == len(points)
    queues = min(len(regions), len(far_fields))
    streams, strata = random.spawn(queues), int(stratum.max()) + 1
    largest_first = sorted(regions, key=len, reverse=True)

    def work_through(queue: int) -> None:
        far_field = None if is_whole else far_fields[queue]
        for region in largest_first[queue::queues]:
            rows, _ = group_by(region, stratum[region], strata)
            start = chosen[rows]
            if start.all() or not start.any():
                advance(len(rows))
                continue
            own = points.take(rows, axis=0), stratum[rows]
            chosen[rows] = improve_region(*own, start, effort, far_field, streams[queue], advance)

    parallel_map(work_through, range(queues))
