"""The Clusters tab: one class before and after sampling."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.plots.controls import PlotControls
from app.plots.inks import leaning_sentence
from app.plots.pair import PlotPair
from app.plots.pointer import Pointer
from app.plots.selection_bar import SelectionBar
from app.widgets.basics import label
from app.widgets.language import tr
from app.widgets.plotting.saving import add_saving_actions
from app.widgets.worker import Worker
from core.analysis.values import Analysis, Draft, GroupBeingFitted, SampledGroup
from core.pictures.look import Look
from core.pictures.scene import Composer, Scene
from core.pictures.subject import Subject
from core.support.arrays import Integers
from core.support.progress import Checkpoint

_REST_PER_LIVE_FRAME = 3
"""Times as long as the frame took to make, so that watching the fit hardly slows it."""
_LONGEST_REST = 0.5
_LEGEND = "colour_by", "colour_column", "rare_classes", "other_classes"


class ClustersTab(QWidget):
    rows_selected = Signal(object)
    keep_asked = Signal(object)
    exclude_asked = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.controls, self.pair = PlotControls(), PlotPair()
        self.selection_bar = SelectionBar()
        self.leaning = label(leaning_sentence(), muted=True)
        self.leaning.setContentsMargins(12, 0, 8, 4)
        self.leaning.hide()
        self._worker, self._pointer, self._composer = Worker("plots", self), Pointer(self.pair), Composer()
        self._subject: Subject | None = None
        self._look = self.controls.look()
        self._selection: Integers | None = None
        self._outdated = False
        self._behind = False
        self._rest = QTimer(self, singleShot=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.controls)
        layout.addWidget(self.leaning)
        layout.addWidget(self.pair, 1)
        layout.addWidget(self.selection_bar)
        self.selection_bar.keep_asked.connect(partial(self._hand_over, self.keep_asked))
        self.selection_bar.exclude_asked.connect(partial(self._hand_over, self.exclude_asked))
        self.selection_bar.clear_asked.connect(lambda: self._on_selected(np.empty(0, int)))
        for chart in self.pair.charts:
            chart.menu_opening.connect(self.selection_bar.add_actions)
        self._rest.timeout.connect(self._catch_up)
        self._pointer.selected.connect(self._on_selected)
        self.pair.legend.hidden_changed.connect(self._on_hidden)
        self.controls.changed.connect(self._on_controls)
        self.controls.select.toggled.connect(self._on_select_mode)
        self.controls.reset.clicked.connect(self.pair.before.reset_view)
        self.controls.save_menu.aboutToShow.connect(self._fill_save_menu)

    @property
    def busy(self) -> bool:
        return self._behind or any(worker.busy for worker in (self._worker, *self._pointer.workers))

    def picture(self) -> PlotPair:
        return self.pair

    def clear(self) -> None:
        self._stop()
        self._subject, self._selection, self._composer = None, None, Composer()
        self.controls.offer(None)
        self.selection_bar.show_count(0)
        self.leaning.hide()
        self.pair.show_scene(None)

    def show_fitting(self, fitting: GroupBeingFitted) -> None:
        self._show(Subject.being_fitted(fitting))

    def show_draft(self, draft: Draft) -> None:
        self._show(Subject.drafted(draft))

    def show_result(self, analysis: Analysis, sampled: SampledGroup) -> None:
        self._show(Subject.finished(analysis, sampled))

    def set_outdated(self, outdated: bool) -> None:
        self._outdated = outdated
        self._show_state()

    def set_selection(self, rows: Integers) -> None:
        if rows is not self._selection:
            self._selection = rows
            self.selection_bar.show_count(len(self._real_selection()))
            self._refresh()

    def _stop(self) -> None:
        self._behind = False
        self._rest.stop()
        self._worker.cancel()
        self._pointer.cancel()

    def _show(self, subject: Subject) -> None:
        previous, self._subject = self._subject, subject
        if previous is None or previous.group is not subject.group:
            self._stop()
            self._composer = Composer()  # Lets go of the last class's rows.
            self.controls.offer(subject)
            self._look = self.controls.look()
        if previous and previous.prepared.table is not subject.prepared.table:
            self._selection = None
            self.selection_bar.show_count(0)
        if previous and (previous.mixture is not subject.mixture or previous.leans != subject.leans):
            self._look = replace(self._look, hidden=frozenset())
        if subject.sampled:
            self._rest.stop()
        self._show_state()
        self._refresh()

    def _refresh(self) -> None:
        """A frame in the making is finished first, or a stream of updates would show none."""
        self._behind = self._subject is not None
        if not self._worker.busy and not self._rest.isActive():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._behind and self._subject:
            self._behind = False
            job = partial(_compose, self._composer, self._subject, self._look, self._selection)
            self._worker.run(job, self._on_scene, self._on_failure)

    def _on_scene(self, made: tuple[Scene, float]) -> None:
        scene, seconds = made
        self.pair.show_scene(scene)
        self.controls.reflect(scene)
        self.leaning.setVisible(scene.subject.leans)
        self._show_state()
        if self._subject and not self._subject.sampled:
            self._rest.start(round(1000 * min(_REST_PER_LIVE_FRAME * seconds, _LONGEST_REST)))
        else:
            self._catch_up()

    def _on_failure(self, error: BaseException) -> None:
        self.pair.show_scene(None)
        self.pair.before.mark(tr("The plots could not be drawn."), faded=False, can_save=False)
        self._catch_up()
        raise error

    def _show_state(self) -> None:
        shown = self.pair.scene.subject if self.pair.scene else None
        superseded = shown is not None and shown.analysis is not None and shown is not self._subject
        self.pair.show_state(self._outdated or superseded)
        if self._subject and shown is None:
            self.pair.before.mark(tr("Preparing the plots…"), faded=False, can_save=False)

    def _on_controls(self) -> None:
        look = self.controls.look()
        same_legend = all(getattr(look, each) == getattr(self._look, each) for each in _LEGEND)
        self._look = replace(look, hidden=self._look.hidden) if same_legend else look
        self._refresh()

    def _on_hidden(self, hidden: frozenset[int]) -> None:
        self._look = replace(self._look, hidden=hidden)
        self._refresh()

    def _on_selected(self, rows: Integers) -> None:
        self.set_selection(rows)
        self.rows_selected.emit(rows)

    def _real_selection(self) -> Integers:
        """Without made rows, which come after the table's."""
        if self._selection is None or self._subject is None:
            return np.empty(0, int)
        return self._selection[: np.searchsorted(self._selection, self._subject.prepared.table.row_count)]

    def _hand_over(self, request: SignalInstance) -> None:
        rows = self._real_selection()
        self._on_selected(np.empty(0, int))
        request.emit(rows)

    def _on_select_mode(self, selecting: bool) -> None:
        for chart in self.pair.charts:
            chart.selecting = selecting
            chart.viewport().setCursor(
                Qt.CursorShape.CrossCursor if selecting else Qt.CursorShape.ArrowCursor
            )

    def _fill_save_menu(self) -> None:
        self.controls.save_menu.clear()
        add_saving_actions(self.controls.save_menu, self.pair)


def _compose(
    composer: Composer, subject: Subject, look: Look, selection: Integers | None, checkpoint: Checkpoint
) -> tuple[Scene, float]:
    from core.pictures.raster import warm_up
    from core.support.conditions import job_conditions

    warm_up()
    start = time.perf_counter()
    with job_conditions():
        return composer.compose(subject, look, selection), time.perf_counter() - start
