"""The frozen values that the pipeline produces, stage by stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from core.analysis.examples import Example
from core.support.progress import Preview

if TYPE_CHECKING:  # The window imports this module before the numerical libraries have loaded.
    from core.analysis.features import Features
    from core.analysis.growth.made import Made
    from core.fidelity.measure import Fidelity
    from core.mixture.model import MixtureModel, Search, SearchSoFar
    from core.sampling.correction import Correction
    from core.sampling.draw import Sample
    from core.sampling.plan import Plan
    from core.sampling.strata import Strata
    from core.settings.declarations import Settings
    from core.support.arrays import Flags, Floats, Integers
    from core.support.messages import Note
    from core.tables.inference.labels import Classes, LabelCandidate
    from core.tables.table import Table

Origin = Path | tuple[Path, ...] | Example | str
"""A file or a folder, several files, a built-in example, or pasted cells."""


def origin_of(paths: Sequence[Path]) -> Origin | None:
    return tuple(paths) if len(paths) > 1 else next(iter(paths), None)


@dataclass(frozen=True, eq=False)
class Prepared(Preview):
    """A table with its classes, its test rows and the columns to model."""

    table: Table
    classes: Classes | None
    """Of every row, test rows too."""
    label_rivals: tuple[LabelCandidate, ...]
    """When there are any and the settings name no class column, the user must choose before exporting."""
    label_choices: tuple[str, ...]
    subject: str | None
    class_rows: Mapping[str | None, Integers]
    """Each class's rising row numbers, largest class first, without test or excluded rows. The key is
    `None` when there is no class column."""
    unlabelled_rows: Integers
    test_rows: Integers
    excluded_rows: Integers
    features: Features
    own_notes: tuple[Note, ...] = ()

    @property
    def label(self) -> str | None:
        return self.classes.label if self.classes else None

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.table.notes, *self.features.notes, *self.own_notes)

    @property
    def in_training(self) -> Flags:
        """The rows that are neither excluded nor held out."""
        flags = np.ones(self.table.row_count, bool)
        flags[self.test_rows] = flags[self.excluded_rows] = False
        return flags

    @property
    def class_sizes(self) -> dict[str | None, int]:
        return {name: len(rows) for name, rows in self.class_rows.items()}


@dataclass(frozen=True, eq=False)
class Group:
    """One class, as the mixture sees it."""

    name: str | None
    rows: Integers
    """Row numbers in the table. Every other per-row array of the group is in this order."""
    matrix: Floats
    """Rows × `Features.names`, finite, in the file's units."""


@dataclass(frozen=True, eq=False)
class GroupBeingFitted(Preview):
    """What the pipeline reports as `Progress.partial` while EM iterates."""

    prepared: Prepared
    group: Group
    so_far: SearchSoFar


@dataclass(frozen=True, eq=False)
class FittedGroup:
    group: Group
    search: Search
    component: Integers
    """Each row's most probable component, from 0."""
    posterior: Floats


@dataclass(frozen=True, eq=False)
class Comparison:
    """The sample beside its original."""

    fidelity: Fidelity
    refitted: MixtureModel | None = None
    """Fitted to the kept rows, with the original's components in the same order. Only pictures need it."""
    kept_component: Integers | None = None
    """Each kept row's most probable component of `refitted`."""


@dataclass(frozen=True, eq=False)
class SampledGroup:
    fitted: FittedGroup
    plan: Plan
    strata: Strata
    sample: Sample
    comparison: Comparison | None
    """`None` in a draft, and when nobody will look at it."""

    @property
    def is_uneven(self) -> bool:
        """Rows were kept at different rates on purpose, so only the weights restore the original."""
        return self.plan.part is not None or self.plan.fixed is not None

    @property
    def name(self) -> str | None:
        return self.fitted.group.name


@dataclass(frozen=True, eq=False)
class Draft(Preview):
    """What the pipeline reports as `Progress.partial` while it samples: a quick random stand-in."""

    prepared: Prepared
    sampled: SampledGroup


@dataclass(frozen=True)
class Counts:
    """The first is the sum of the others. Made rows are not in the file, and not among these."""

    in_file: int
    excluded: int
    held_out: int
    removed: int
    kept: int


@dataclass(frozen=True, eq=False)
class Analysis:
    settings: Settings
    prepared: Prepared
    groups: tuple[SampledGroup, ...]
    """One per reduced class."""
    kept_rows: Integers
    """Rising row numbers in the table, from every class."""
    notes: tuple[Note, ...]
    seconds: Mapping[str, float]
    made: Made | None = None
    correction: Correction | None = None
    """For the informative method: how to repair the probabilities of a model trained on the sample."""
    leans: bool = False
    """The informative method found rows worth favouring. Otherwise it keeps the shape."""

    @property
    def counts(self) -> Counts:
        rows, kept = self.prepared.table.row_count, len(self.kept_rows)
        excluded, held_out = len(self.prepared.excluded_rows), len(self.prepared.test_rows)
        return Counts(rows, excluded, held_out, rows - excluded - held_out - kept, kept)

    @property
    def kept_sizes(self) -> dict[str | None, int]:
        reduced = {group.name: len(group.sample.positions) for group in self.groups}
        return {**self.prepared.class_sizes, **reduced}
