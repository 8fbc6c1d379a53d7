"""Keeping or removing all of a subject's rows together.

A *cell* is one part of one class's plan. Each subject is drawn in the smallest cell where it has a row.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.analysis.units import subject_codes
from core.analysis.values import FittedGroup, Prepared
from core.sampling.draw import draw
from core.sampling.plan import Plan
from core.sampling.space import match_space
from core.sampling.strata import stratify
from core.settings.choices import Method
from core.settings.declarations import Settings
from core.support.arrays import ColumnValues, Flags, Integers
from core.support.errors import InputError
from core.support.messages import Message, Note
from core.support.progress import Checkpoint

_NOTABLE_MISS = 0.05


class WholeSubjects:
    """`plans` are those of the reduced classes. Every other training row is kept, and so is its subject."""

    def __init__(self, prepared: Prepared, plans: Mapping[str | None, Plan]) -> None:
        if prepared.subject is None:
            raise InputError("Keeping whole subjects needs a subject column, and none was found. Name one.")
        self._prepared, self._plans = prepared, plans
        self._training = training = np.flatnonzero(prepared.in_training)
        self._subject = np.zeros(prepared.table.row_count, np.int64)
        self._subject[training] = subject_codes(prepared.table, prepared.subject, training)
        may_go = np.zeros(len(self._subject), bool)
        for name, plan in plans.items():
            rows = prepared.class_rows[name]
            part = plan.part_of_each(len(rows))
            may_go[rows] = (plan.rows < np.bincount(part, minlength=len(plan.rows)))[part]
            if plan.fixed is not None:
                may_go[rows[plan.fixed]] = False
        self._certain = np.bincount(self._subject[training], ~may_go[training]) > 0

    def plan(self, name: str | None) -> Plan:
        """For the weights: a subject that had to be kept stands for itself alone."""
        return replace(self._plans[name], fixed=self._certain[self._subject[self._prepared.class_rows[name]]])

    def choose(
        self, fitted: Mapping[str | None, FittedGroup], settings: Settings, checkpoint: Checkpoint
    ) -> Flags:
        """The table's kept rows."""
        rows = np.concatenate([self._prepared.class_rows[name] for name in self._plans])
        offsets = np.cumsum([0, *(len(plan.rows) for plan in self._plans.values())])
        cell = np.concatenate(
            [
                plan.part_of_each(len(self._prepared.class_rows[name])) + offset
                for (name, plan), offset in zip(self._plans.items(), offsets, strict=False)
            ]
        )
        targets = np.concatenate([plan.rows for plan in self._plans.values()])
        sizes = np.bincount(cell, minlength=len(targets))
        smallest_first = np.argsort(sizes, kind="stable")
        cell = np.argsort(smallest_first).astype(np.min_scalar_type(len(sizes)))[cell]
        order = np.argsort(cell, kind="stable")
        subject, cell = self._subject[rows[order]], cell[order]
        targets, sizes = targets[smallest_first], sizes[smallest_first]

        first = np.full(len(self._certain), len(rows))
        np.minimum.at(first, subject, np.arange(len(rows)))
        free = np.flatnonzero(~self._certain)
        home = np.full(len(self._certain), -1)
        home[free] = cell[first[free]]
        kept = self._certain.copy()
        if len(free):
            settled = np.bincount(cell, kept[subject], len(sizes))
            rates = ((targets - settled) / np.maximum(sizes - settled, 1)).clip(0, 1)
            homes, part, counts = np.unique(home[free], return_inverse=True, return_counts=True)
            plan = Plan(np.rint(counts * rates[homes]).astype(np.int64).clip(1), part)
            kept[free[self._draw(free, rows, order[first[free]], plan, fitted, settings, checkpoint)]] = True
        random = np.random.default_rng(settings.seed)
        for index, members in enumerate(np.split(subject, sizes.cumsum()[:-1])):
            movable, weights = np.unique(members[home[members] == index], return_counts=True)
            held = int(np.count_nonzero(kept[members]))
            kept[movable] = _nearer(kept[movable], weights, int(targets[index]) - held, held, random)
            if len(members) and not kept[members].any():
                kept[random.choice(members)] = True
        return kept[self._subject] & self._prepared.in_training

    def notes(self, kept: Flags) -> list[Note]:
        wanted = sum(int(plan.rows.sum()) for plan in self._plans.values())
        got = sum(int(np.count_nonzero(kept[self._prepared.class_rows[name]])) for name in self._plans)
        if got == wanted:
            return []
        message = Message(
            "Whole subjects give {got:,} rows where {wanted:,} were asked for. A subject with any row that "
            "must "
            "be kept, such as one of the rare class, is kept whole.",
            got=got,
            wanted=wanted,
        )
        return [Note(message, needs_decision=abs(got - wanted) > _NOTABLE_MISS * wanted)]

    def _draw(
        self,
        free: Integers,
        rows: Integers,
        leading: Integers,
        plan: Plan,
        fitted: Mapping[str | None, FittedGroup],
        settings: Settings,
        checkpoint: Checkpoint,
    ) -> Integers:
        """Samples subjects as if they were rows. `leading` is the place in `rows` of one row of each."""
        groups = [fitted[name] for name in self._plans]
        component = np.concatenate([group.component for group in groups])[leading]
        posterior = np.concatenate([group.posterior for group in groups])[leading]
        strata = stratify(component, posterior, int(component.max()) + 1, settings.bands)
        if settings.method in (Method.RANDOM, Method.CLASSIC):
            return draw(Method.RANDOM, strata, plan, None, settings.seed, checkpoint).positions
        subject = self._subject[rows]

        def summary(values: ColumnValues) -> ColumnValues:
            if values.dtype.kind != "f":
                return values[rows[leading]]
            values = values[rows]
            present = np.isfinite(values)
            with np.errstate(invalid="ignore"):
                return (
                    np.bincount(subject, np.where(present, values, 0))[free]
                    / np.bincount(subject, present)[free]
                )

        columns = self._prepared.table.values(self._prepared.features.columns)
        summaries = [*map(summary, columns), np.bincount(subject)[free].astype(float)]
        space = match_space(summaries, np.arange(len(free)))
        return draw(Method.MATCHED, strata, plan, space, settings.seed, checkpoint).positions


def _nearer(kept: Flags, weights: Integers, gap: int, held: int, random: np.random.Generator) -> Flags:
    """Adds or drops a few subjects of `weights` rows each, to close `gap` as far as they can."""
    if not gap:
        return kept
    direction = np.sign(gap)
    candidates = random.permutation(np.flatnonzero(kept != (gap > 0)))
    toggled = candidates[weights[candidates].cumsum() <= abs(gap)]
    kept[toggled] = gap > 0
    change = int(direction * weights[toggled].sum())
    # Then the best single addition, removal or swap. A weight of 0 stands for no subject.
    adding, dropping = (np.unique(np.append(weights[which], 0)) for which in (~kept, kept))
    steps = adding[:, None] - dropping
    misses = np.where(held + change + steps > 0, np.abs(gap - change - steps), np.inf)
    add, drop = np.unravel_index(misses.argmin(), misses.shape)
    swapped = [
        random.choice(np.flatnonzero(which & (weights == weight)))
        for which, weight in ((~kept, adding[add]), (kept, dropping[drop]))
        if weight
    ]
    kept[swapped] = ~kept[swapped]
    return kept
