"""Choosing around the rows that are kept regardless.

The other rows are split into *zones* by how common fixed rows are around them, and a zone that is well served
already gets fewer rows. Each zone is then a part of its own, sampled at a known rate, so that the weights
restore the original without any calibration.
"""

import numpy as np

from core.sampling.plan import Plan
from core.sampling.space import Space
from core.sampling.strata import Strata
from core.support.arrays import Flags, Floats, Integers
from core.support.scratch import spans

_MOST_ZONES = 8
_CHOICES_PER_ZONE = 8
"""A part with fewer on average stays in one piece, as its weights would be too rough."""
_LEAST_RATE = 0.2
"""Of the part's rate. Rows that could never be chosen would have nothing to stand for them."""
_LEARNT_ROWS = 20_000
_LEAST_EVIDENCE = 20.0
"""The χ² that a split needs. The best of a few thousand useless ones seldom reaches it."""


def without_fixed_rows(plan: Plan, strata: Strata, space: Space | None) -> Plan:
    """A plan for the same counts in which the fixed rows make up the last part, which is kept whole."""
    assert plan.fixed is not None
    fixed, parts = plan.fixed, len(plan.rows)
    part = plan.part_of_each(len(fixed))
    zone = _zones(fixed, strata, space)
    zones = int(zone.max()) + 1
    tally = np.zeros(parts * zones * 2, np.int64)
    for span in spans(len(fixed)):
        keys = (part[span].astype(np.int64) * zones + zone[span]) * 2 + fixed[span]
        tally += np.bincount(keys, minlength=len(tally))
    free, held = tally.reshape(parts, zones, 2).transpose(2, 0, 1)
    wanted = plan.rows - held.sum(axis=1)
    is_split = (wanted >= _CHOICES_PER_ZONE * np.count_nonzero(free, axis=1)) & held.any(axis=1)
    quotas = np.zeros((parts, zones), np.int64)
    quotas[:, 0] = wanted
    quotas[is_split] = _zone_quotas(free[is_split], held[is_split], wanted[is_split])
    refined = np.empty(len(fixed), np.int32)
    for span in spans(len(fixed)):
        own = part[span].astype(np.int32)
        refined[span] = np.where(fixed[span], parts * zones, own * zones + zone[span] * is_split[own])
    return Plan(np.append(quotas, held.sum()), refined)


def _zone_quotas(free: Integers, held: Integers, wanted: Integers) -> Integers:
    """(parts, zones) Tops the zones up to one rate, as water finds its level. Each gets a row at least."""
    first = np.minimum(free, 1)
    room, rest = free - first, wanted - first.sum(axis=1)
    least = _LEAST_RATE * room * (rest / np.maximum(room.sum(axis=1), 1))[:, None]

    def filled(level: Floats) -> Floats:
        return np.asarray(np.clip(level[:, None] * (free + held) - held - first, least, room))

    level = np.zeros(len(wanted))
    for step in 0.5 ** np.arange(1, 50):
        level += step * (filled(level + step).sum(axis=1) <= rest)
    exact = filled(level)
    quotas = exact.astype(np.int64)
    order = np.argsort(np.where(quotas < room, quotas - exact, 1), axis=1, kind="stable")
    return np.asarray(first + quotas + (order.argsort(axis=1) < (rest - quotas.sum(axis=1))[:, None]))


def _zones(fixed: Flags, strata: Strata, space: Space | None) -> Integers:
    """The leaves of a small classification tree (Breiman et al., 1984), or without a space the components."""
    if space is None or not space.points.shape[1]:
        return strata.stratum // strata.counts.shape[1]
    learnt = np.arange(len(fixed))
    if len(fixed) > _LEARNT_ROWS:
        learnt = np.sort(np.random.default_rng(0).integers(len(fixed), size=_LEARNT_ROWS))
    points, labels = space.points[learnt], fixed[learnt]
    leaves = [np.arange(len(learnt))]
    splits, zone = [_best_split(points, labels)], np.zeros(len(fixed), np.int8)
    while len(leaves) < _MOST_ZONES and max(splits)[0] > 0:
        leaf = splits.index(max(splits))
        _, axis, threshold = splits[leaf]
        for span in spans(len(fixed)):
            zone[span][(zone[span] == leaf) & (space.points[span, axis] > threshold)] = len(leaves)
        above = points[leaves[leaf], axis] > threshold
        leaves.append(leaves[leaf][above])
        leaves[leaf] = leaves[leaf][~above]
        splits[leaf], last = (_best_split(points[leaves[at]], labels[leaves[at]]) for at in (leaf, -1))
        splits.append(last)
    return zone


def _best_split(points: Floats, labels: Flags) -> tuple[float, int, float]:
    """The fall in the labels' squared error, or 0 if it could be chance; the axis; and the threshold."""
    size, mean, best = len(labels), labels.mean(), (0.0, 0, 0.0)
    below = np.arange(1, size)
    for axis in range(points.shape[1] if 0 < mean < 1 else 0):
        order = points[:, axis].argsort()
        values = points[order, axis]
        gains = np.cumsum(labels[order] - mean)[:-1] ** 2 * size / (below * (size - below))
        # χ² holds only where each side expects a few rows of either kind.
        gains[(values[1:] == values[:-1]) | (np.minimum(below, size - below) * mean * (1 - mean) < 1)] = 0
        if gains.max() > max(best[0], _LEAST_EVIDENCE * mean * (1 - mean)):
            best = float(gains.max()), axis, float(values[gains.argmax()])
    return best
