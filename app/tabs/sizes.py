"""How few rows are enough?"""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout

from app.charts.sizes import draw_sizes, size_at
from app.tabs.tab import Tab
from app.widgets.basics import button, described, label, row
from app.widgets.editors import Editors
from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from core.analysis.size_curve import Size, SizeCurve
from core.analysis.values import Prepared
from core.settings.declarations import Settings
from core.support.progress import Checkpoint, Progress


def _find_sizes(prepared: Prepared, settings: Settings, checkpoint: Checkpoint) -> SizeCurve:
    from core.check.sizes import find_sizes

    return find_sizes(prepared, settings, checkpoint)


class SizesTab(Tab):
    def build(self) -> None:
        self._drawn: object = None
        self.run_button = button(
            tr("Try sizes"), tr("Draw samples of growing size, each beside a random one."), self._run
        )
        self.run_button.setProperty("primary", True)
        self.adopt_button = button(
            tr("Keep that many"), tr("Use the smallest size that is enough."), self._adopt_enough
        )
        self._editors = Editors(self.session.change, self.session.fail)
        self.tolerance = self._editors.make("enough")
        self.tolerance.setFixedWidth(80)
        self.explanation = label(muted=True)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verdict = label(bold=True)
        self._hint = label(tr("Click a size in the plot to keep that many rows."), muted=True, wrap=False)
        self.charts = [described(Chart(), tr("Sizes"), tr("Click a size to keep that many rows."))]
        self.charts[0].restyled.connect(self._draw)
        self.charts[0].scene().sigMouseClicked.connect(self._click)
        self.session.sizing.progressed.connect(self._on_progress)

        layout = QVBoxLayout(self)
        caption = label(self.tolerance.accessibleName(), wrap=False)
        layout.addLayout(row(self.run_button, caption, self.tolerance, self.adopt_button, None, self._hint))
        layout.addWidget(self.explanation, 1)
        layout.addWidget(self.verdict)
        layout.addWidget(self.charts[0], 1)

    def refresh(self) -> None:
        session, curve = self.session, self.session.size_curve
        self._editors.show(session.settings)
        self.run_button.setEnabled(session.result is not None and not session.sizing.busy)
        self.explanation.setText(
            tr(
                "How few rows are enough?\n\nThis trains a classifier on samples of growing size, and marks "
                "the smallest\nthat does nearly as well as all rows, on rows that it never saw."
            )
            if session.prepared and len(session.prepared.class_rows) > 1
            else tr(
                "How few rows are enough?\n\nThis draws samples of growing size, and marks the smallest\n"
                "in which every column stays near the original."
            )
        )
        self.explanation.setVisible(curve is None)
        for widget in (self.verdict, self.charts[0], self._hint):
            widget.setVisible(curve is not None)
        self.adopt_button.setVisible(self._enough() is not None)
        self.mark_outdated(not (curve and curve.finished))
        if (shown := (curve, session.settings.enough, self._kept_now(), session.sizing.busy)) != self._drawn:
            self._drawn = shown
            self._draw()

    def _run(self) -> None:
        self.setFocus()  # Or it would leap into the next field when the button is disabled.
        if result := self.session.result:
            self.session.keep_size_curve(None)
            job = partial(_find_sizes, result.prepared, result.settings)
            self.session.sizing.run(job, self.session.keep_size_curve, self.session.fail)

    def _on_progress(self, progress: Progress) -> None:
        if isinstance(progress.partial, SizeCurve):
            self.session.keep_size_curve(progress.partial)

    def _enough(self) -> Size | None:
        curve = self.session.size_curve
        return curve.enough(float(self.session.settings.enough)) if curve and curve.finished else None

    def _kept_now(self) -> int | None:
        curve, result = self.session.size_curve, self.session.result
        return sum(result.kept_sizes[name] for name in curve.reduced or [None]) if curve and result else None

    def _adopt_enough(self) -> None:
        self._adopt(self._enough())

    def _click(self, event: Any) -> None:
        curve, box = self.session.size_curve, self.charts[0].box
        is_single = event.button() == Qt.MouseButton.LeftButton and not event.double()
        if curve and is_single and box.sceneBoundingRect().contains(event.scenePos()):
            self._adopt(size_at(curve, box.mapSceneToView(event.scenePos()).x()))

    def _adopt(self, size: Size | None) -> None:
        if size and (curve := self.session.size_curve):
            self.session.change(curve.changes(size.keep))

    def _draw(self) -> None:
        if not (curve := self.session.size_curve):
            return
        tolerance = float(self.session.settings.enough)
        if curve.finished:
            self.verdict.setText(translated(curve.verdict(tolerance)))
        elif self.session.sizing.busy:
            self.verdict.setText(tr("More sizes are on their way…"))
        else:
            self.verdict.setText(tr("This was stopped before every size was tried."))
        draw_sizes(self.charts[0], curve, tolerance, self._kept_now())
