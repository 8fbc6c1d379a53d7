"""The jobs that the window hands to its workers.

Each imports what it needs when it runs, so that the numerical libraries load on the worker, behind a
window that is already showing.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from core.analysis.values import Analysis, Origin, Prepared
from core.settings.conditions import Condition
from core.settings.declarations import Settings
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

if TYPE_CHECKING:
    from core.analysis.pipeline import Pipeline
    from core.analysis.recipe import Recipe
    from core.analysis.scores import Check
    from core.analysis.size_curve import SizeCurve
    from core.tables.table import Table
    from core.tables.writing import Output, Written


@dataclass(frozen=True)
class Opened:
    pipeline: Pipeline
    settings: Settings
    prepared: Prepared


def warm_up(checkpoint: Checkpoint) -> None:
    """Loads the kernels, or compiles them on the first launch, while the user picks a file."""
    checkpoint(Progress(Message("Getting ready…")))
    from app.session.first_launch import load_kernels

    load_kernels(checkpoint)


def open_table(origin: Origin, settings: Settings, checkpoint: Checkpoint) -> Opened:
    from core.analysis.pipeline import Pipeline, first_look

    if draft := first_look(origin, settings, checkpoint):
        checkpoint(Progress(Message("Reading the rest…"), None, draft))
    pipeline = Pipeline(origin)
    return Opened(pipeline, settings, pipeline.prepare(settings, checkpoint))


def open_record(path: Path, origin: Origin | None, checkpoint: Checkpoint) -> Opened:
    from core.analysis.pipeline import replay

    pipeline, settings = replay(path, origin, {}, checkpoint)
    return Opened(pipeline, settings, pipeline.prepare(settings, checkpoint))


def analyse(
    opened: Opened, settings: Settings, shown_class: str | None, checkpoint: Checkpoint
) -> tuple[Analysis, Recipe | None]:
    """The analysis, and the saved one when it repeats that exactly."""
    from app.session.first_launch import load_kernels
    from core.analysis.reducer import Audience

    load_kernels(checkpoint)
    audience = Audience(drafts=True, shown_class=shown_class)
    return opened.pipeline.analyse(settings, checkpoint, audience), opened.pipeline.repeated(settings)


def check_classifiers(analysis: Analysis, folds: int, checkpoint: Checkpoint) -> Check:
    from core.check.cross_validation import run_check

    return run_check(analysis.prepared, replace(analysis.settings, folds=folds), checkpoint, analysis)


def plan_export(
    analysis: Analysis, path: Path, options: Settings, checkpoint: Checkpoint
) -> tuple[list[Output], list[Path]]:
    """The files to write, and those of them that exist already."""
    from core.analysis import export

    outputs = export.plan_export(analysis, path, options)
    return outputs, [output.path for output in outputs if output.path.exists()]


def write_export(
    analysis: Analysis, outputs: list[Output], options: Settings, checkpoint: Checkpoint
) -> Written:
    from core.analysis import export

    return export.write_export(analysis, outputs, options, checkpoint)


def save_record(
    analysis: Analysis,
    origin: Origin,
    check: Check | None,
    curve: SizeCurve | None,
    path: Path,
    checkpoint: Checkpoint,
) -> None:
    from core.analysis.record import write_record

    write_record(analysis, origin, path, check, curve)


def count_meeting(table: Table, condition: Condition, checkpoint: Checkpoint) -> int:
    from core.analysis.rules import meeting

    return int(np.count_nonzero(meeting(table, condition)))


def site_sizes(table: Table, entry: str, checkpoint: Checkpoint) -> tuple[int, int, int]:
    """How many sites the entry makes, and the rows of the smallest and the largest."""
    from core.analysis.sites import find_sites

    sizes = np.bincount(find_sites(table, [entry], np.arange(table.row_count)).codes)
    return len(sizes), int(sizes.min()), int(sizes.max())
