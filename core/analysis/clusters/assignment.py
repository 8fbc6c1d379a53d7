"""A file's rows under saved mixtures, beside the rows that they were fitted to. Imports nothing heavy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from core.analysis.clusters.traits import Trait, in_spreads
from core.support.arrays import Flags, Floats, Integers
from core.support.messages import Message, Note

if TYPE_CHECKING:
    from core.analysis.clusters.saved import Baseline
    from core.tables.table import Table


@dataclass(frozen=True)
class Move:
    trait: Trait
    then: tuple[float, float]
    """Mean and standard deviation."""
    now: tuple[float, float]
    shift: float
    """Of the mean, in the original's standard deviations."""


@dataclass(frozen=True, eq=False)
class ThenAndNow:
    """One class."""

    name: str | None
    cluster_names: tuple[str, ...]
    sizes_then: Integers
    sizes_now: Integers
    baseline: Baseline
    means_now: Floats
    spreads_now: Floats
    misfit_rows: Integers
    """The rows that fit no cluster, least likely first."""

    @property
    def shares(self) -> Floats:
        """Clusters × (then, now)."""
        return np.column_stack([sizes / (sizes.sum() or 1) for sizes in (self.sizes_then, self.sizes_now)])

    def largest_moves(self, count: int) -> list[Move]:
        """One to a column, by the change in mean and spread together."""
        then = self.baseline
        # A column that never varied has only its new spread to be measured in.
        scale = np.where(then.spreads > 0, then.spreads, self.spreads_now)
        shifts = in_spreads(self.means_now - then.means, scale)
        is_number = [trait.level is None for trait in then.traits]
        sizes = np.hypot(shifts, in_spreads(self.spreads_now - then.spreads, scale) * is_number)
        moves: dict[str, Move] = {}
        for at in np.argsort(-sizes, kind="stable"):
            if np.isfinite(self.means_now[at]):
                now = self.means_now[at], self.spreads_now[at]
                move = Move(then.traits[at], (then.means[at], then.spreads[at]), now, shifts[at])
                moves.setdefault(move.trait.column, move)
        return list(moves.values())[:count]

    def misfit_summary(self) -> Message:
        count = len(self.misfit_rows)
        now = Message(
            "{count:,} {count:row fits|rows fit} no cluster ({share:.1%})",
            count=count,
            share=count / (self.sizes_now.sum() or 1),
        )
        if self.baseline.misfits is None:
            return Message("{now}.", now=now)
        then = self.baseline.misfits / self.sizes_then.sum()
        return Message("{now}, against {then:.1%} then.", now=now, then=then)


@dataclass(frozen=True, eq=False)
class Assignment:
    """Each array has a value for every row of the table."""

    table: Table
    original_name: str
    classes: tuple[ThenAndNow, ...]
    mixture: Integers
    """The index in `classes` of the mixture that was used, or -1 for a class that has none."""
    component: Integers
    """From 0."""
    posterior: Floats
    had_no_class: bool
    notes: tuple[Note, ...]

    def added_columns(self) -> dict[str, np.ndarray]:
        unassigned = self.mixture < 0
        misfit: Flags = np.zeros(len(unassigned), bool)
        misfit[np.concatenate([each.misfit_rows for each in self.classes])] = True
        added: dict[str, np.ndarray] = {"component": np.ma.array(self.component + 1, mask=unassigned)}
        if any(names := [name for each in self.classes for name in each.cluster_names]):
            starts = np.cumsum([0, *(len(each.cluster_names) for each in self.classes)])
            added["cluster_name"] = _words(names, starts[self.mixture] + self.component)
        added["posterior"] = self.posterior
        added["fits_no_cluster"] = np.ma.array(misfit.view(np.int8), mask=unassigned)
        if self.had_no_class:
            added["mixture_class"] = _words([each.name for each in self.classes], self.mixture)
        return added


def _words(words: Sequence[str | None], places: Integers) -> np.ndarray:
    """The place just past the words, or -1, is an empty cell."""
    return np.array([*(word or None for word in words), None], object)[places]
