"""Runs the stages in order, and runs again only those that a change of settings invalidates."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from core.analysis.examples import Example
from core.analysis.features import feature_matrix
from core.analysis.preparation import prepare
from core.analysis.targets import Target, class_targets, target_notes
from core.analysis.values import (
    Analysis,
    Comparison,
    Draft,
    FittedGroup,
    Group,
    GroupBeingFitted,
    Origin,
    Prepared,
    SampledGroup,
)
from core.fidelity.measure import measure_fidelity
from core.mixture.model import SearchSoFar
from core.mixture.posteriors import assign
from core.mixture.search import refit, search
from core.sampling.draw import draw, weighted_sample
from core.sampling.space import Space, match_space
from core.sampling.strata import Strata, stratify
from core.settings.choices import Method
from core.settings.declarations import DEFAULTS, Settings, Stage
from core.support.arrays import Flags
from core.support.compiling import announcing_compiles, working_seconds
from core.support.limits import require_memory
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint, Progress, portion, unwatched
from core.tables.reading import read_pasted, read_table, table_from_frame
from core.tables.table import Table

Value = TypeVar("Value")


def load_table(origin: Origin, settings: Settings, checkpoint: Checkpoint) -> Table:
    if isinstance(origin, Example):
        return table_from_frame(origin.name, pl.DataFrame(origin.columns()), settings)
    if isinstance(origin, str):
        return read_pasted(origin, settings, checkpoint)
    return read_table(origin, settings, checkpoint)


class _Latest[Value]:
    """The last value of a stage, with what it was made from and how long that took."""

    def __init__(self) -> None:
        self._entry: tuple[Any, Value] | None = None
        self.seconds = 0.0

    def get(self, inputs: Any, compute: Callable[[], Value]) -> Value:
        if self._entry is None or self._entry[0] != inputs:
            start = working_seconds()
            self._entry = inputs, compute()
            self.seconds = working_seconds() - start
        return self._entry[1]


class _GroupStages:
    """The stages of one class."""

    def __init__(self, prepared: Prepared, name: str | None, checkpoint: Checkpoint) -> None:
        self._prepared = prepared
        rows = prepared.class_rows[name]
        # The matrix, the fit's copy of it, the sampler's points and a few numbers per row.
        require_memory(len(rows) * (20 * len(prepared.features.names) + 80))
        matrix, self.notes = feature_matrix(prepared.table, prepared.features, rows, checkpoint)
        self._group = Group(name, rows, matrix)
        self.fitting: _Latest[FittedGroup] = _Latest()
        self.sampling: _Latest[SampledGroup] = _Latest()
        self._comparing: _Latest[SampledGroup] = _Latest()
        self._spacing: _Latest[Space] = _Latest()

    def fit(self, settings: Settings, checkpoint: Checkpoint) -> FittedGroup:
        def show_group(progress: Progress) -> None:
            if isinstance(so_far := progress.partial, SearchSoFar):
                progress = replace(progress, partial=GroupBeingFitted(self._prepared, self._group, so_far))
            checkpoint(progress)

        def compute() -> FittedGroup:
            found = search(self._group.matrix, settings, portion(show_group, 0, 0.95))
            assigned = assign(found.best.mixture, self._group.matrix, portion(checkpoint, 0.95, 1))
            return FittedGroup(self._group, found, *assigned)

        return self.fitting.get(settings.of(Stage.FIT), compute)

    def draw(
        self, fitted: FittedGroup, target: Target, settings: Settings, checkpoint: Checkpoint
    ) -> SampledGroup:
        strata = _strata(fitted, settings)
        space = self._space() if settings.method is Method.MATCHED else None
        sample = draw(settings.method, strata, target, space, settings.seed, checkpoint)
        return SampledGroup(fitted, strata, sample, None)

    def sample(
        self, fitted: FittedGroup, target: Target, settings: Settings, checkpoint: Checkpoint
    ) -> SampledGroup:
        inputs = fitted, target, settings.method, settings.bands
        return self.sampling.get(inputs, partial(self.draw, fitted, target, settings, checkpoint))

    def restore(self, fitted: FittedGroup, kept: Flags, settings: Settings) -> SampledGroup:
        strata = _strata(fitted, settings)
        return SampledGroup(fitted, strata, weighted_sample(strata, kept[self._group.rows]), None)

    def compare(self, sampled: SampledGroup, settings: Settings, checkpoint: Checkpoint) -> SampledGroup:
        def compute() -> SampledGroup:
            positions = sampled.sample.positions
            kept = self._group.matrix[positions]
            refitted = refit(sampled.fitted.search.best.mixture, kept, settings, portion(checkpoint, 0, 0.3))
            fidelity = measure_fidelity(
                self._prepared.table,
                self._prepared.features.columns,
                self._group.rows,
                positions,
                self._space(),
                settings.seed,
                portion(checkpoint, 0.3, 1),
            )
            return replace(sampled, comparison=Comparison(refitted, assign(refitted, kept)[0], fidelity))

        return self._comparing.get(sampled, compute)

    def _space(self) -> Space:
        table, columns = self._prepared.table, self._prepared.features.columns
        return self._spacing.get((), partial(match_space, table.values(columns), self._group.rows))


@dataclass(frozen=True)
class Audience:
    """Who is watching decides which pictures are worth making."""

    comparisons: bool = True
    drafts: bool = False
    shown_class: str | None = None


class Reducer:
    """Fits and samples the classes of one prepared table."""

    def __init__(self, prepared: Prepared) -> None:
        self.prepared = prepared
        self._stages: dict[str | None, _GroupStages] = {}

    def analyse(
        self, settings: Settings, checkpoint: Checkpoint, audience: Audience, saved: Flags | None = None
    ) -> Analysis:
        """`saved` flags the table's rows that an earlier run kept; they are then not chosen again."""
        sizes = self.prepared.class_sizes
        targets = class_targets(sizes, settings)
        # With nothing to remove, the largest class is still modelled, so that there is a picture.
        names = [name for name in sizes if targets[name].rows < sizes[name]] or [next(iter(sizes))]
        shares = {name: sizes[name] / sum(sizes[each] for each in names) for name in names}

        with _job_conditions(checkpoint):
            fitted = {
                name: self._stages_of(name, portion(step, 0, 0)).fit(settings, step)
                for name, step in _steps(shares, portion(checkpoint, 0, 0.5))
            }
            if audience.drafts:
                shown = audience.shown_class if audience.shown_class in names else names[0]
                quick = replace(settings, method=Method.RANDOM)
                draft = self._stages[shown].draw(fitted[shown], targets[shown], quick, unwatched)
                checkpoint(Progress(Message("Choosing rows…"), 0.5, Draft(self.prepared, draft)))
            groups = []
            for name, step in _steps(shares, portion(checkpoint, 0.5, 1)):
                stages = self._stages[name]
                if saved is None:
                    sampled = stages.sample(fitted[name], targets[name], settings, portion(step, 0, 0.85))
                else:
                    sampled = stages.restore(fitted[name], saved, settings)
                if audience.comparisons:
                    sampled = stages.compare(sampled, settings, portion(step, 0.85, 1))
                groups.append(sampled)

        notes = [*self.prepared.notes, *target_notes(sizes, targets, settings)]
        notes += _by_class({name: (*self._stages[name].notes, *fitted[name].search.notes) for name in names})
        seconds = {
            "fit": sum(self._stages[name].fitting.seconds for name in names),
            "sample": sum(self._stages[name].sampling.seconds for name in names),
        }
        return Analysis(settings, self.prepared, tuple(groups), self._kept(groups), tuple(notes), seconds)

    def _stages_of(self, name: str | None, checkpoint: Checkpoint) -> _GroupStages:
        if name not in self._stages:
            self._stages[name] = _GroupStages(self.prepared, name, checkpoint)
        return self._stages[name]

    def _kept(self, groups: list[SampledGroup]) -> np.ndarray:
        kept = self.prepared.in_training
        for sampled in groups:
            rows = sampled.fitted.group.rows
            kept[rows] = False
            kept[rows[sampled.sample.positions]] = True
        return np.flatnonzero(kept)


class Pipeline:
    """One table's analysis, under settings that may change. Use it from one thread at a time."""

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self._reading: _Latest[Table] = _Latest()
        self._preparing: _Latest[Reducer] = _Latest()

    def prepare(self, settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched) -> Prepared:
        return self._reducer(settings, checkpoint).prepared

    def analyse(
        self,
        settings: Settings = DEFAULTS,
        checkpoint: Checkpoint = unwatched,
        audience: Audience | None = None,
        saved: Flags | None = None,
    ) -> Analysis:
        reducer = self._reducer(settings, checkpoint)
        checkpoint(Progress(Message("Fitting…"), 0.0, reducer.prepared))
        analysis = reducer.analyse(settings, checkpoint, audience or Audience(), saved)
        return replace(analysis, seconds={"read": self._reading.seconds, **analysis.seconds})

    def _reducer(self, settings: Settings, checkpoint: Checkpoint) -> Reducer:
        with _job_conditions(checkpoint):
            table = self._reading.get(
                settings.of(Stage.READ), partial(load_table, self.origin, settings, checkpoint)
            )
            inputs = table, settings.of(Stage.PREPARE)
            return self._preparing.get(inputs, lambda: Reducer(prepare(table, settings)))


@contextmanager
def _job_conditions(checkpoint: Checkpoint) -> Iterator[None]:
    # Threaded BLAS would round differently from machine to machine, and fight our own pool for cores.
    threadpool_limits(1, user_api="blas")
    with announcing_compiles(checkpoint):
        yield


def _strata(fitted: FittedGroup, settings: Settings) -> Strata:
    components = fitted.search.best.mixture.components
    return stratify(fitted.component, fitted.posterior, components, settings.bands)


def _steps(
    shares: dict[str | None, float], checkpoint: Checkpoint
) -> Iterator[tuple[str | None, Checkpoint]]:
    start = 0.0
    for name, share in shares.items():
        yield name, portion(checkpoint, start, start + share)
        start += share


def _by_class(notes_of: dict[str | None, tuple[Note, ...]]) -> list[Note]:
    """With several classes each note names its own, and classes with the same note share it."""
    if len(notes_of) == 1:
        return [*next(iter(notes_of.values()))]
    alike: dict[str, tuple[Note, list[str]]] = {}
    for name, notes in notes_of.items():
        for note in notes:
            alike.setdefault(str(note), (note, []))[1].append(str(name))
    return [
        replace(
            note,
            message=Message(
                "{count:Class|Classes} {names}: {note}",
                count=len(names),
                names=quoted(names),
                note=note.message,
            ),
        )
        for note, names in alike.values()
    ]
