"""From the amounts and the rules to each class's plan: how many rows to keep, where, and which for sure."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.analysis.rules import always_kept_rows
from core.analysis.sites import Sites, find_sites
from core.analysis.targets import DEFAULT_SHARE, class_targets, stated_amounts, target_notes
from core.analysis.values import Prepared
from core.sampling.plan import Plan
from core.settings.declarations import Settings
from core.support.arrays import Flags, Integers
from core.support.errors import InputError
from core.support.messages import Message, Note

_MOST_CELLS = 20_000_000
"""Classes × sites."""


@dataclass(frozen=True, eq=False)
class Plans:
    by_class: dict[str | None, Plan]
    notes: tuple[Note, ...]

    @property
    def sizes(self) -> dict[str | None, int]:
        return {name: int(plan.rows.sum()) for name, plan in self.by_class.items()}


def make_plans(prepared: Prepared, settings: Settings) -> Plans:
    class_rows, sizes = prepared.class_rows, prepared.class_sizes
    notes: list[Note] = []
    parts: list[Integers | None] = [None] * len(sizes)
    if settings.within:
        sites = find_sites(prepared.table, settings.within, np.concatenate([*class_rows.values()]))
        if sites.count * len(sizes) > _MOST_CELLS:
            raise InputError("There are too many sites, {count:,}, for so many classes.", count=sites.count)
        split = np.split(sites.codes, np.cumsum([*sizes.values()])[:-1])
        counts = np.array([np.bincount(part, minlength=sites.count) for part in split])
        wanted, parts = _site_targets(sizes, counts, sites, settings, notes), [*split]
        shares = dict.fromkeys(sizes)
    else:
        targets = class_targets(sizes, settings)
        wanted = np.array([[target.rows] for target in targets.values()])
        shares = {name: target.share for name, target in targets.items()}

    fixed: list[Flags | None] = [None] * len(sizes)
    if settings.always_keep:
        included = np.ones(prepared.table.row_count, bool)
        included[prepared.excluded_rows] = False
        flags, remarks = always_kept_rows(prepared.table, settings.always_keep, included)
        fixed = [flags[rows] for rows in class_rows.values()]
        needed = np.array(
            [_flagged_by_part(*each, wanted.shape[1]) for each in zip(fixed, parts, strict=True)]
        )
        notes += [
            *remarks,
            *_fixed_notes(int(flags[prepared.test_rows].sum()), int((needed - wanted).clip(0).sum())),
        ]
        wanted = np.maximum(wanted, needed)

    plans = {
        name: _plan(rows, part, sure, shares[name])
        for name, rows, part, sure in zip(sizes, wanted, parts, fixed, strict=True)
    }
    return Plans(plans, (*target_notes(sizes, int(wanted.sum()), settings), *notes))


def _plan(rows: Integers, part: Integers | None, fixed: Flags | None, share: Fraction | None) -> Plan:
    if fixed is not None and fixed.any():
        share = None
    else:
        fixed = None
    if part is not None and len(part):
        # Only the sites where the class has rows.
        rows, part = rows[rows > 0], (np.cumsum(rows > 0) - 1).astype(np.int32)[part]
    return Plan(rows, part, fixed, share)


def _flagged_by_part(flags: Flags | None, part: Integers | None, parts: int) -> Integers:
    assert flags is not None
    return np.array([flags.sum()]) if part is None else np.bincount(part[flags], minlength=parts)


def _fixed_notes(held_out: int, surplus: int) -> list[Note]:
    notes = []
    if surplus:
        message = Message(
            "The rows to always keep exceed the amount by {count:,}. They are all kept.", count=surplus
        )
        notes.append(Note(message, needs_decision=True))
    if held_out:
        message = Message(
            "{count:,} of the rows to always keep fell in the test set, and {count:stays|stay} there.",
            count=held_out,
        )
        notes.append(Note(message))
    return notes


def _site_targets(
    sizes: dict[str | None, int], counts: Integers, sites: Sites, settings: Settings, notes: list[Note]
) -> Integers:
    """Rows to keep, classes × sites like `counts`. No class vanishes from a site."""
    stated = stated_amounts(sizes, settings)
    if settings.ratio is not None:
        wanted = _by_ratio(sizes, counts, settings, notes)
    elif None in sizes and sites.are_ranges:
        # With no classes, it is the common ranges that are to be thinned.
        wanted = np.minimum(counts, _portion(counts.max(keepdims=True), DEFAULT_SHARE))
    else:
        shares = [target.share for target in class_targets(sizes, settings).values()]
        wanted = np.array([_portion(row, share) for row, share in zip(counts, shares, strict=True)])
        # As in the whole table, a class is not cut below one that stays whole.
        wanted = np.maximum(wanted, counts[[share == 1 for share in shares]].max(axis=0, initial=0))
    for index, name in enumerate(sizes):
        if (amount := stated.get(name)) is not None:
            wanted[index] = amount if isinstance(amount, int) else _portion(counts[index], amount)
    return np.minimum(wanted, counts)


def _by_ratio(
    sizes: dict[str | None, int], counts: Integers, settings: Settings, notes: list[Note]
) -> Integers:
    ratio = Fraction(str(settings.ratio))
    if None in sizes:
        return np.minimum(counts, int(ratio * int(counts.min())))
    smallest = np.where(counts > 0, counts, counts.max()).min(axis=0)
    wanted = np.minimum(counts, np.array([int(ratio * each) for each in smallest.tolist()]))
    mixed = np.count_nonzero(counts, axis=0) > 1
    if not mixed.all():
        for before, after in zip(counts, wanted, strict=True):
            elsewhere = Fraction(int(after[mixed].sum()), int(before[mixed].sum()) or 1) or DEFAULT_SHARE
            after[~mixed] = _portion(before[~mixed], elsewhere)
        message = Message(
            "{count:,} {count:site has|sites have} only one class, and {count:keeps|keep} the share of it "
            "that the "
            "other sites keep.",
            count=int(np.count_nonzero(~mixed)),
        )
        notes.append(Note(message))
    return wanted


def _portion(counts: Integers, share: Fraction) -> Integers:
    """To the nearest row, and never none."""
    # The small extra keeps an exact half from falling just short in floating point.
    return np.maximum(1, np.floor(counts * float(share) + 0.5 + 1e-7).astype(np.int64))
