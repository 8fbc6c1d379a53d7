"""The status bar: rows in and out, progress and Cancel."""

import time

from PySide6.QtWidgets import QProgressBar, QStatusBar

from app.session.state import Session
from app.widgets.basics import button, described, label
from app.widgets.language import tr, translated
from app.widgets.worker import Worker
from core.support.progress import Progress, TimeLeft

STEPS = 1000


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._worker: Worker | None = None
        self._time_left = TimeLeft()
        self.totals = label(wrap=False, bold=True)
        self.activity = label(wrap=False)
        self.bar = described(
            QProgressBar(textVisible=False), tr("Progress"), tr("How far the running job is.")
        )
        self.bar.setFixedSize(160, 10)
        self.cancel = button(tr("Cancel"), tr("Stop the running job (Esc)."), session.cancel)
        self.addWidget(self.totals, 1)
        for widget in (self.activity, self.bar, self.cancel):
            self.addPermanentWidget(widget)
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 0, 8, 0)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 6)
        for worker in session.workers:
            worker.progressed.connect(self._show_progress)
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        worker = next((worker for worker in self._session.workers if worker.busy), None)
        if worker is not self._worker:
            self._worker = worker
            self._time_left = TimeLeft()
            self.activity.setText(tr("Working…"))
            self.bar.setRange(0, 0)
        self.activity.setVisible(worker is not None)
        self.bar.setVisible(worker is not None)
        self.cancel.setVisible(self._session.cancellable)
        self.totals.setText(self._totals())

    def _totals(self) -> str:
        prepared, result = self._session.prepared, self._session.result
        if prepared is None:
            return ""
        text = tr(
            "{before:,} → {after} {count:row|rows}",
            before=prepared.table.row_count,
            after=f"{len(result.kept_rows):,}" if result else "…",
            count=len(result.kept_rows) if result else 0,
        )
        counts = result.counts if result else None
        parts = []
        if counts and counts.excluded:
            parts.append(tr("{count:,} excluded", count=counts.excluded))
        if counts and counts.held_out:
            parts.append(tr("{count:,} in the test set", count=counts.held_out))
        if counts and parts:
            parts.append(tr("{count:,} removed", count=counts.removed))
        if result and result.made:
            parts.append(tr("plus {count:,} made", count=result.made.table.row_count))
        return "  ·  ".join([text, *parts])

    def _show_progress(self, progress: Progress) -> None:
        if self.sender() is self._worker:
            left = self._time_left.estimate(progress.fraction, time.monotonic())
            self.activity.setText(
                "  ·  ".join(translated(part) for part in (progress.activity, left) if part)
            )
            self.bar.setMaximum(0 if progress.fraction is None else STEPS)
            self.bar.setValue(round((progress.fraction or 0) * STEPS))
