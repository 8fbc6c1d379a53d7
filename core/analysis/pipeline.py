"""Runs the stages in order, and runs again only those that a change of settings invalidates."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from core.analysis.examples import Example
from core.analysis.latest import Latest
from core.analysis.preparation import prepare
from core.analysis.recipe import Recipe
from core.analysis.record import read_recipe
from core.analysis.reducer import Audience, Reducer
from core.analysis.values import Analysis, Draft, Origin, Prepared
from core.settings.choices import Method
from core.settings.declarations import DEFAULTS, NO_LABEL, Settings, Stage, overridden
from core.support import scratch
from core.support.conditions import job_conditions
from core.support.errors import InputError
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched
from core.tables.reading import read_pasted, table_from_frame
from core.tables.several import first_part, read_files
from core.tables.table import Table


def load_table(origin: Origin, settings: Settings, checkpoint: Checkpoint) -> Table:
    with job_conditions(checkpoint), scratch.bounded(settings.memory):
        if isinstance(origin, Example):
            return table_from_frame(origin.name, pl.DataFrame(origin.columns()), settings)
        if isinstance(origin, str):
            return read_pasted(origin, settings, checkpoint)
        return read_files(origin, settings, checkpoint)


def first_look(origin: Origin, settings: Settings, checkpoint: Checkpoint) -> Draft | None:
    """A quick sample of a large file's first rows, to show while the rest are read."""
    with suppress(InputError):  # Reading the whole file explains what is wrong.
        if isinstance(origin, Path | tuple) and (table := first_part(origin, settings, checkpoint)):
            quick = Settings(label=settings.label, columns=settings.columns, method=Method.RANDOM)
            reducer = Reducer(prepare(table, quick))
            return Draft(
                reducer.prepared, reducer.analyse(quick, unwatched, Audience(comparisons=False)).groups[0]
            )
    return None


class Pipeline:
    """One table's analysis, under settings that may change. Use it from one thread at a time.

    With a `recipe`, the saved run gets its saved rows, on any processor or release. Others are drawn afresh.
    """

    def __init__(self, origin: Origin, recipe: Recipe | None = None) -> None:
        self.origin, self.recipe = origin, recipe
        self._reading: Latest[Table] = Latest()
        self._preparing: Latest[Reducer] = Latest()
        self._guessed: tuple[Table, str] | None = None

    def read(self, settings: Settings, checkpoint: Checkpoint = unwatched) -> Table:
        return self._reading.get(
            settings.of(Stage.READ), partial(load_table, self.origin, settings, checkpoint)
        )

    def prepare(self, settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched) -> Prepared:
        return self._reducer(settings, checkpoint).prepared

    def analyse(
        self,
        settings: Settings = DEFAULTS,
        checkpoint: Checkpoint = unwatched,
        audience: Audience | None = None,
    ) -> Analysis:
        reducer = self._reducer(settings, checkpoint)
        prepared, repeated = reducer.prepared, self.repeated(settings)
        checkpoint(Progress(Message("Fitting…"), 0.0, prepared))
        analysis = reducer.analyse(
            settings, checkpoint, audience or Audience(), repeated.kept(prepared) if repeated else None
        )
        differences = self.recipe.notes_on(prepared.table) if self.recipe else ()
        seconds = {"read": self._reading.seconds, **analysis.seconds}
        return replace(analysis, notes=(*differences, *analysis.notes), seconds=seconds)

    def repeated(self, settings: Settings) -> Recipe | None:
        """The recipe, when these settings repeat its run."""
        return self.recipe if self.recipe and self.recipe.describes(self.read(settings), settings) else None

    def _reducer(self, settings: Settings, checkpoint: Checkpoint) -> Reducer:
        table, repeated = self.read(settings, checkpoint), self.repeated(settings)

        if self._guessed == (table, settings.label):
            settings = replace(settings, label=None)  # Confirming the guess is no reason to start again.

        def compute() -> Reducer:
            checkpoint(Progress(Message("Finding the classes and columns…")))
            with job_conditions(checkpoint), scratch.bounded(settings.memory):
                if repeated is None:
                    return Reducer(prepare(table, settings))
                return Reducer(
                    prepare(table, settings, partial(repeated.split, table), repeated.needed_columns)
                )

        reducer = self._preparing.get((table, settings.of(Stage.PREPARE), repeated), compute)
        if settings.label is None:
            self._guessed = table, reducer.prepared.label or NO_LABEL
        return reducer


def replay(
    record: Path, origin: Origin | None, changes: Mapping[str, Any], checkpoint: Checkpoint
) -> tuple[Pipeline, Settings]:
    """Opens a record on its own data, or on `origin`. `changes` override its settings."""
    recipe = read_recipe(record)
    pipeline = Pipeline(origin or recipe.locate(), recipe)
    table = pipeline.read(overridden(recipe.settings, changes), checkpoint)
    if "columns" not in changes:
        recipe.require_columns(table)
    return pipeline, overridden(recipe.settings_for(table), changes)
