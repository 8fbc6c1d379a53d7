"""The open analysis and its settings. Panels and tabs read it, and change it through its methods."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from app.session import jobs
from app.session.history import History
from app.widgets.worker import Worker
from core.analysis.values import Analysis, Draft, GroupBeingFitted, Origin, Prepared, SampledGroup
from core.settings.conditions import Relation, on_rows
from core.settings.declarations import (
    CHOOSING_STAGES,
    DECLARATIONS,
    DEFAULTS,
    FITTING_STAGES,
    Settings,
    Stage,
    overridden,
)
from core.support.arrays import Integers
from core.support.errors import InputError
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

if TYPE_CHECKING:
    from core.analysis.recipe import Recipe
    from core.analysis.scores import Check
    from core.analysis.size_curve import SizeCurve
    from core.tables.inference.labels import LabelCandidate


@dataclass(frozen=True, eq=False)
class Notice:
    """A message shown in place, with a button for its remedy."""

    messages: tuple[Message, ...]
    is_error: bool = False
    caption: Message | None = None
    action: Callable[[], object] | None = None


class Session(QObject):
    changed = Signal()
    previewed = Signal(object)
    """A `GroupBeingFitted` or a `Draft`."""
    opened = Signal()
    table_changed = Signal()
    """Another table is open, or the same file was read differently."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(DEFAULTS)
        self.prepared: Prepared | None = None
        self.analysis: Analysis | None = None
        self.check: Check | None = None
        self.notice: Notice | None = None
        self.shown_class: str | None = None
        self.opening = False
        self._first_look: Draft | None = None
        self._size_curve: SizeCurve | None = None
        self._document: jobs.Opened | None = None
        self._running: Settings | None = None
        self._before_draft = False
        self._checks: dict[tuple[Any, ...], Check] = {}

        self.analysing = Worker("analysis", self)
        self.checking = Worker("check", self)
        self.sizing = Worker("sizes", self)
        self.writing = Worker("export", self)
        self.analysing.progressed.connect(self._on_progress)
        self.checking.progressed.connect(self._on_fold)
        for worker in self.workers:
            worker.busy_changed.connect(self.changed)

    @property
    def workers(self) -> tuple[Worker, ...]:
        """In the order in which the status bar shows them and Cancel stops them."""
        return self.writing, self.checking, self.sizing, self.analysing

    @property
    def settings(self) -> Settings:
        return self.history.settings

    @property
    def origin(self) -> Origin | None:
        return self._document.pipeline.origin if self._document else None

    @property
    def result(self) -> Analysis | None:
        """The analysis, when it is finished and belongs to the settings on screen."""
        is_current = self.analysis and not self.analysing.busy and self.analysis.settings == self.settings
        return self.analysis if is_current else None

    @property
    def shown_group(self) -> SampledGroup | None:
        groups = self.analysis.groups if self.analysis else ()
        return next((group for group in groups if group.name == self.shown_class), next(iter(groups), None))

    @property
    def size_curve(self) -> SizeCurve | None:
        """It outlives changes of the amount, so that a size can be adopted from it."""
        return self._size_curve if self._size_curve and self._size_curve.holds_for(self.settings) else None

    @property
    def first_look(self) -> Draft | None:
        """The start of a large file that is still being opened. The open analysis is untouched meanwhile."""
        return self._first_look if self.opening else None

    @property
    def label_rivals(self) -> tuple[LabelCandidate, ...]:
        """The candidates for the class column, while the user has yet to choose among them."""
        return self.prepared.label_rivals if self.prepared and self.settings.label is None else ()

    @property
    def finished_check(self) -> Check | None:
        return self.check if self.check and self.check.folds_done == self.check.folds else None

    @property
    def cancellable(self) -> bool:
        """Warming up is nobody's request, so it is not offered for cancelling."""
        return any(worker.busy for worker in self.workers) and (self.opening or self._document is not None)

    def warm_up(self) -> None:
        if not self.analysing.busy and not self._document:
            self.analysing.run(jobs.warm_up, lambda _: None)

    def open(self, origin: Origin, settings: Settings, on_error: Callable[[InputError], None]) -> None:
        self._open(partial(jobs.open_table, origin, settings), on_error)

    def open_record(self, path: Path, origin: Origin | None, on_error: Callable[[InputError], None]) -> None:
        """With an origin, the record's settings are applied to that data."""
        self._open(partial(jobs.open_record, path, origin), on_error)

    def change(
        self, changes: Mapping[str, Any], title: Message | None = None, gesture: object = None
    ) -> None:
        self._adopt(
            overridden(self.settings, changes), title or DECLARATIONS[next(iter(changes))].title, gesture
        )

    def answer_label(self, name: str) -> None:
        """Confirming the guess keeps the amounts that were set for its classes."""
        if self.prepared and (name or None) == self.prepared.label:
            self._adopt(replace(self.settings, label=name), DECLARATIONS["label"].title)
        else:
            self.change({"label": name})

    def add_rule(self, name: str, rule: object) -> None:
        self.change({name: (*(getattr(self.settings, name) or ()), rule)})

    def always_keep(self, rows: Integers) -> None:
        if len(rows):
            self.add_rule("always_keep", on_rows(Relation.IS, np.unique(rows)))

    def exclude(self, rows: Integers) -> None:
        if len(rows):
            self.add_rule("where", on_rows(Relation.IS_NOT, np.unique(rows)))

    def reset(self) -> None:
        """How the file is read stays, since it may not open otherwise."""
        self._adopt(replace(DEFAULTS, **self.settings.of(Stage.READ)), Message("Reset"))

    def undo(self) -> None:
        self._travel(-1)

    def redo(self) -> None:
        self._travel(1)

    def analyse(self) -> None:
        if self._document:
            self._running, self._before_draft = self.settings, True
            job = partial(jobs.analyse, self._document, self.settings, self.shown_class)
            self.analysing.run(job, self._on_analysed, self._on_failed)
            self.tell(None)

    def show_class(self, name: str | None) -> None:
        self.shown_class = name
        self.changed.emit()

    def run_check(self, folds: int) -> None:
        if analysis := self.result:
            self.check = self.notice = None
            job = partial(jobs.check_classifiers, analysis, folds)
            self.checking.run(job, self._on_checked, self.fail)

    def keep_size_curve(self, curve: SizeCurve | None) -> None:
        self._size_curve = curve
        self.changed.emit()

    def cancel(self) -> None:
        worker = next((worker for worker in self.workers if worker.busy), None)
        if worker is None:
            return
        self.opening = self.opening and worker is not self.analysing
        worker.cancel()
        if worker is self.writing:
            self.tell(Notice((Message("Writing was cancelled."),)))

    def tell(self, notice: Notice | None) -> None:
        self.notice = notice
        self.changed.emit()

    def fail(
        self, error: BaseException, caption: Message | None = None, action: Callable[[], object] | None = None
    ) -> None:
        """Shows a failure in place; one that nobody foresaw goes on to the crash dialog."""
        if not isinstance(error, InputError):
            raise error
        self.tell(Notice((error.message,), True, caption, action))

    def _open(self, job: Callable[[Checkpoint], jobs.Opened], on_error: Callable[[InputError], None]) -> None:
        interrupted = self.analysing.busy and self._document is not None

        def failed(error: BaseException) -> None:
            self.opening = False
            if interrupted:
                self.analyse()
            if not isinstance(error, InputError):
                raise error
            on_error(error)

        self.opening, self.notice, self._before_draft = True, None, False
        self._first_look = None
        self.analysing.run(job, self._on_opened, failed)
        self.changed.emit()

    def _on_opened(self, document: jobs.Opened) -> None:
        if document.pipeline.recipe and document.pipeline.origin == self.origin:
            self.history.push(document.settings, Message("Saved analysis"))
        else:
            self.history = History(document.settings)
        self._document, self.opening = document, False
        self._use(document.prepared)
        self.analyse()
        self.opened.emit()

    def _adopt(self, settings: Settings, title: Message, gesture: object = None) -> None:
        if self._document and not self.opening and settings != self.settings:
            self.history.push(settings, title, gesture)
            self._on_new_settings()

    def _travel(self, steps: int) -> None:
        before = self.settings
        if not self.opening:
            self.history.move(steps)
        if self.settings != before:
            self._on_new_settings()

    def _on_new_settings(self) -> None:
        if self.analysis and not self.analysing.busy and self._is_shown_under(self.settings):
            self.analysis = replace(self.analysis, settings=self.settings)
            self.tell(None)
            return
        self._forget_check()
        if self.size_curve is None:
            self.sizing.cancel()
        same_fit = self._running and self._running.of(*FITTING_STAGES) == self.settings.of(*FITTING_STAGES)
        if same_fit and self._before_draft and self.analysing.busy:
            # Waiting for the draft keeps the fit in progress, and lets a dragged slider show frames.
            self.tell(None)
        else:
            self.analyse()

    def _is_shown_under(self, settings: Settings) -> bool:
        """Whether the analysis on screen has the rows that these settings would keep."""
        last_runs = (self._running, self.analysis and self.analysis.settings)
        return all(each and _choices(each) == _choices(settings) for each in last_runs)

    def _forget_check(self) -> None:
        self.check = None
        self.checking.cancel()

    def _on_progress(self, progress: Progress) -> None:
        found = progress.partial
        if isinstance(found, Prepared) and found is not self.prepared:
            self._use(found)
        elif isinstance(found, GroupBeingFitted | Draft):
            self.previewed.emit(found)
        if isinstance(found, Draft) and self.opening:
            self._first_look = found
            self.changed.emit()
        elif isinstance(found, Draft):
            self._before_draft = False
            if self._running != self.settings:
                self.analyse()

    def _use(self, prepared: Prepared) -> None:
        previous, self.prepared = self.prepared, prepared
        if previous is None or previous.table is not prepared.table:
            self.analysis = self.shown_class = None
            self._checks.clear()
            self._size_curve = None
            self.sizing.cancel()
            self._forget_check()
            self.table_changed.emit()
        self.changed.emit()

    def _on_analysed(self, outcome: tuple[Analysis, Recipe | None]) -> None:
        self.analysis, saved = outcome
        if saved and not self.size_curve:
            self._size_curve = saved.size_curve
        self.check = self._checks.get(_choices(self.analysis.settings), saved.check if saved else None)
        self.changed.emit()

    def _on_failed(self, error: BaseException) -> None:
        if self._running != self.settings:
            self.analyse()
        elif self.history.undo_title:
            # The change is refused, and the result and the check from before it come back.
            self.history.retract()
            self.analyse()
            self.fail(error)
        else:
            self.fail(error)

    def _on_fold(self, progress: Progress) -> None:
        if progress.partial is not None:
            self._on_checked(progress.partial)

    def _on_checked(self, check: Any) -> None:
        self.check = check
        if self.finished_check:
            self._checks[_choices(self.settings)] = check  # Undo brings it back with its settings.
        self.changed.emit()


def _choices(settings: Settings) -> tuple[Any, ...]:
    return tuple(settings.of(*CHOOSING_STAGES).values())
