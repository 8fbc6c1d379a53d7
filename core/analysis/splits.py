"""The test set and the check's folds: by class, around units, or forward in time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.analysis.units import Units, find_units, subject_codes
from core.analysis.values import Prepared
from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support.arrays import Flags, Floats, Integers, stable_order
from core.support.errors import InputError
from core.support.messages import Message, Note, Remedy

_LARGE_UNIT = 0.005
"""A unit with more than this share of its class is placed by itself, so that it cannot upset the shares."""
_RETURNING_TO_TEST = 1 / 3


@dataclass(frozen=True, eq=False)
class Split:
    """Rising row numbers in the table."""

    testing: Integers
    left_out: Integers
    """Rows that neither side may have."""
    notes: tuple[Note, ...] = ()


def held_out(prepared: Prepared, settings: Settings) -> Split:
    """`prepared` has no test rows yet."""
    share = float(settings.holdout)
    if settings.time is not None:
        rows: Integers = np.flatnonzero(prepared.in_training)
        split = _latest(
            prepared, settings, rows, _periods(prepared, settings.time, rows, [1 - share, share]) == 1
        )
    else:
        rows, classes = _labelled(prepared)
        units = units_of(prepared, rows)
        if units.codes is None:
            testing = share_of_each_class(list(prepared.class_rows.values()), settings)
        else:
            testing = rows[_deal(units.codes, classes, [1 - share, share], settings.seed) == 1]
        split = Split(testing, rows[:0], units.notes)
    if not len(split.testing):
        raise InputError("The test set would be empty: its share is too small for so few rows or subjects.")
    return split


def share_of_each_class(class_rows: Sequence[Integers], settings: Settings) -> Integers:
    """Format 1 records rely on this very draw, and on RandomState's frozen stream, for their test rows."""
    random = np.random.RandomState(settings.seed)
    chosen = [
        random.choice(rows, min(round(len(rows) * settings.holdout), len(rows) - 1), replace=False)
        for rows in class_rows
    ]
    return np.sort(np.concatenate(chosen))


def folds(prepared: Prepared, settings: Settings) -> list[tuple[Integers, Integers]]:
    """Each fold's training and testing rows, all from `prepared.class_rows`."""
    rows, classes = _labelled(prepared)
    if settings.time is not None:
        return _forward_folds(prepared, settings, settings.time, rows)
    units = units_of(prepared, rows).codes
    shares = [1 / settings.folds] * settings.folds
    side = _deal(np.arange(len(rows)) if units is None else units, classes, shares, settings.seed)
    if len(np.unique(side)) < settings.folds:
        raise InputError(
            "There are too few subjects, or different rows, to fill {folds} folds. Use fewer folds.",
            folds=settings.folds,
        )
    return [(rows[side != fold], rows[side == fold]) for fold in range(settings.folds)]


def units_of(prepared: Prepared, rows: Integers) -> Units:
    return find_units(prepared.table, prepared.features.columns, prepared.subject, rows)


def _labelled(prepared: Prepared) -> tuple[Integers, Integers]:
    """The training rows that have a class, rising, and the index of each one's class."""
    classes = np.full(prepared.table.row_count, -1, np.int16)
    for index, members in enumerate(prepared.class_rows.values()):
        classes[members] = index
    rows = np.flatnonzero(classes >= 0)
    return rows, classes[rows]


def _deal(units: Integers, classes: Integers, shares: Sequence[float], seed: int) -> Integers:
    """Each row's side, with units whole and every class as near to `shares` as they allow.

    A unit is dealt with its rarest class, and the rarest classes go first: they have least room to make up.
    """
    random, wanted = np.random.default_rng(seed), np.array(shares)
    side = np.full(int(units.max()) + 1, -1, np.int8)
    sizes = np.bincount(classes)
    for members in sorted(np.split(units[stable_order(classes)], sizes.cumsum()[:-1]), key=len):
        placed = side[members]
        room = wanted * len(members) - np.bincount(placed[placed >= 0], minlength=len(wanted))
        weights = np.bincount(members[placed < 0])
        waiting = random.permutation(np.flatnonzero(weights))
        is_large = weights[waiting] > max(1, _LARGE_UNIT * len(members))
        large, small = waiting[is_large], waiting[~is_large]
        for unit in large[np.argsort(-weights[large] * random.uniform(0.5, 1, len(large)))]:
            fits = room >= weights[unit] / 2
            side[unit] = np.argmax(np.where(fits, room / wanted, -np.inf) if fits.any() else room)
            room[side[unit]] -= weights[unit]
        if len(small):
            ends, bounds = weights[small].cumsum(), np.maximum(room, 1e-9).cumsum()
            side[small] = (bounds[:-1] / bounds[-1] * ends[-1]).searchsorted(ends - weights[small] / 2)
    return side[units]


def _periods(prepared: Prepared, time: str, rows: Integers, shares: Sequence[float]) -> Integers:
    """Each row's period, from 0, as near to `shares` as whole days allow. Undated rows are in the first."""
    moments = moments_of(prepared, time)[rows]
    dated = ~np.isnan(moments)
    distinct, counts = np.unique(moments[dated], return_counts=True)
    if len(distinct) < len(shares):
        raise InputError(
            "Column “{name}” has {count:,} different {count:day or value|days or values}, and splitting by "
            "time "
            "needs {needed}.",
            name=time,
            count=len(distinct),
            needed=len(shares),
        )
    # A day belongs where its middle falls, but no period may be empty.
    starts = (counts.cumsum() - counts / 2).searchsorted(np.cumsum(shares[:-1]) * counts.sum())
    steps = np.arange(1, len(shares))
    starts = np.maximum.accumulate((starts - steps).clip(0, len(distinct) - len(shares))) + steps
    return np.where(dated, distinct[starts].searchsorted(moments, "right"), 0)


def moments_of(prepared: Prepared, time: str) -> Floats:
    """Whole days for dates, so that a day is never split."""
    column = prepared.table.column(time)
    if column.numbers is None:
        raise InputError(
            "Column “{name}” holds neither dates nor numbers, so it cannot order rows in time.",
            name=column.name,
        )
    return np.floor(column.numbers) if column.kind is Kind.DATE else column.numbers


def _forward_folds(
    prepared: Prepared, settings: Settings, time: str, rows: Integers
) -> list[tuple[Integers, Integers]]:
    period = _periods(prepared, time, rows, [1 / (settings.folds + 1)] * (settings.folds + 1))
    found = []
    for earlier, later in pairwise(range(settings.folds + 1)):
        split = _latest(prepared, settings, rows[period <= later], period[period <= later] == later)
        found.append(
            (np.setdiff1d(rows[period <= earlier], split.left_out, assume_unique=True), split.testing)
        )
    return found


def _latest(prepared: Prepared, settings: Settings, rows: Integers, is_late: Flags) -> Split:
    """Time decides. A subject column that the user named holds as well, at the cost of some rows."""
    if prepared.subject is None:
        return Split(rows[is_late], rows[:0])
    subjects = subject_codes(prepared.table, prepared.subject, rows)
    early, late = (np.bincount(subjects, which) > 0 for which in (~is_late, is_late))
    returning = np.flatnonzero(early & late)
    if not len(returning):
        return Split(rows[is_late], rows[:0])
    facts = {"count": len(returning), "name": prepared.subject}
    if settings.group is None:
        message = Message(
            "The test set is the latest period, and {count:,} of its subjects (“{name}”) also have earlier "
            "rows. "
            "It tests predictions for returning subjects, which is easier than for new ones.",
            **facts,
        )
        remedy = Remedy(Message("Test on new subjects"), {"group": prepared.subject})
        return Split(rows[is_late], rows[:0], (Note(message, remedy, needs_decision=True),))
    tested = late & ~early
    random = np.random.default_rng(settings.seed)
    tested[random.choice(returning, round(len(returning) * _RETURNING_TO_TEST), replace=False)] = True
    left_out = rows[tested[subjects] != is_late]
    message = Message(
        "{count:,} {count:subject|subjects} (“{name}”) had rows in both periods. Each was given to one "
        "side, and "
        "{rows:,} of their rows from the other period are excluded.",
        rows=len(left_out),
        **facts,
    )
    return Split(rows[tested[subjects] & is_late], left_out, (Note(message, needs_decision=True),))
