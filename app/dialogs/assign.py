"""Assigns another file's rows to the clusters of the open analysis or of a saved one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QGridLayout, QWidget

from app.dialogs.dialog import Dialog
from app.dialogs.then_and_now import draw_shares, moves_table, shares_table
from app.session.state import Session
from app.widgets import files
from app.widgets.basics import ElidedLabel, TextTable, button, described, label, row
from app.widgets.captions import class_caption
from app.widgets.editors import compact_combo
from app.widgets.language import as_tooltip, tr, translated
from app.widgets.plotting.chart import Chart
from app.widgets.theme import cluster_colour, colours
from app.widgets.worker import Worker
from core.analysis.values import Analysis
from core.support.errors import InputError
from core.support.messages import Message, Note
from core.support.progress import Checkpoint, Progress
from core.tables.suffixes import EXPORT_FORMATS, SUFFIXES

if TYPE_CHECKING:
    from core.analysis.clusters.assignment import Assignment
    from core.analysis.clusters.saved import SavedClusters

LISTED_ROWS = 200
LISTED_COLUMNS = 40
_SHOWN_NOTES = 3


@dataclass(frozen=True)
class _Outcome:
    saved: SavedClusters
    assignment: Assignment
    misfits: list[list[list[str]]]
    """For each class, the cells of the least likely rows."""


def _assign(source: Analysis | Path, path: Path, checkpoint: Checkpoint) -> _Outcome:
    from core.analysis.clusters.applying import apply_clusters, read_clusters
    from core.analysis.clusters.saved import clusters_of
    from core.tables.inference.columns import to_text

    saved = read_clusters(source) if isinstance(source, Path) else clusters_of(source, checkpoint)
    assignment = apply_clusters(saved, path, checkpoint)
    misfits = []
    for each in assignment.classes:
        rows = each.misfit_rows[:LISTED_ROWS]
        columns = [to_text(cells).fill_null("") for cells in assignment.table.cells(rows)[:, :LISTED_COLUMNS]]
        misfits.append([[f"{at + 1:,}", *cells] for at, *cells in zip(rows, *columns, strict=True)])
    return _Outcome(saved, assignment, misfits)


def _write(outcome: _Outcome, path: Path, checkpoint: Checkpoint) -> tuple[Note, ...]:
    from core.analysis.clusters.applying import write_assignment

    notes = write_assignment(outcome.assignment, outcome.saved, path, checkpoint).notes
    count = outcome.assignment.table.row_count
    done = Message("Exported {rows:,} {rows:row|rows} to {names}.", rows=count, names=f"“{path.name}”")
    return Note(done), *notes


class AssignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, folder: Path) -> None:
        super().__init__(parent, tr("Assign new rows to clusters"))
        self._source: Analysis | Path | None = session.result
        self._path: Path | None = None
        self._folder = folder
        self._outcome: _Outcome | None = None
        self.worker = Worker("assign", self)
        self.worker.progressed.connect(self._show_progress)
        self._then, self._now = ElidedLabel(), ElidedLabel()
        self.choose_record = button(
            tr("Saved analysis…"), tr("Use the clusters of a saved analysis."), self._choose_record
        )
        self.choose_file = button(
            tr("Choose a file…"), tr("The table whose rows to assign."), self._choose_file
        )
        self.export = button(tr("Export…"), tr("Write every row with its cluster."), self._export)
        self.buttons.addButton(self.export, QDialogButtonBox.ButtonRole.ActionRole)
        self.status = label()
        form = QFormLayout()
        form.setHorizontalSpacing(16)
        form.addRow(tr("Clusters (then)"), row(self._then, self.choose_record, stretch=self._then))
        form.addRow(tr("New rows (now)"), row(self._now, self.choose_file, stretch=self._now))
        self._results = self._build_results()
        self._invitation = label(
            tr(
                "Choose the clusters and a new file with the same columns.\n"
                "Nothing is fitted again, so the clusters keep their numbers, names and colours."
            ),
            muted=True,
        )
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.body.addLayout(form)
        self.body.addWidget(self._invitation, 1)
        self.body.addWidget(self._results, 1)
        self.body.addWidget(self.status)
        self.resize(1040, 640)
        self._start()

    def done(self, result: int) -> None:
        self.worker.close()
        super().done(result)

    def _build_results(self) -> QWidget:
        self.classes = described(compact_combo(), tr("Class shown"), tr("The class whose mixture is shown."))
        self.classes.setMinimumContentsLength(14)
        self.classes.activated.connect(self._show_class)
        self.chart = described(Chart(), tr("Each cluster's share"), tr("Outlined then, and filled now."))
        self.shares = TextTable(tr("Each cluster's share"), tr("In the original, and in the new file."))
        self.moves = TextTable(
            tr("The columns that moved most"),
            tr("Mean ± standard deviation, and the mean's shift in the original's standard deviations."),
        )
        self.misfits = TextTable(
            tr("Rows that fit no cluster"), tr("Less likely than 999 in 1,000 of the original's rows."), 0
        )
        self._counts, self._misfit_count = label(bold=True), label(bold=True)
        results = QWidget()
        grid = QGridLayout(results)
        grid.setContentsMargins(0, 6, 0, 0)
        grid.addLayout(row(self._counts, self.classes, stretch=self._counts), 0, 0, 1, 2)
        grid.addWidget(self.chart, 1, 0)
        grid.addWidget(self.shares, 1, 1)
        grid.addWidget(label(tr("The columns that moved most"), bold=True), 2, 0)
        grid.addWidget(self._misfit_count, 2, 1)
        grid.addWidget(self.moves, 3, 0)
        grid.addWidget(self.misfits, 3, 1)
        for place in (0, 1):
            grid.setColumnStretch(place, 1)
            grid.setRowStretch(2 * place + 1, 1)
        return results

    def _choose_record(self) -> None:
        if path := files.choose_existing(
            self, tr("Saved analysis"), self._folder, tr("Saved analyses"), (".json",)
        ):
            self._source, self._folder = path, path.parent
            self._start()

    def _choose_file(self) -> None:
        if path := files.choose_existing(self, tr("New rows"), self._folder, tr("Tables"), SUFFIXES):
            self._path, self._folder = path, path.parent
            self._start()

    def _start(self) -> None:
        source, unchosen = self._source, tr("None chosen")
        if isinstance(source, Analysis):
            self._then.setText(tr("The open analysis of “{name}”", name=source.prepared.table.source.name))
        else:
            self._then.setText(source.name if source else unchosen)
        self._now.setText(self._path.name if self._path else unchosen)
        self._outcome = None
        self._results.hide()
        self.export.setEnabled(False)
        self._invitation.show()
        self._say("")
        if source and self._path:
            self.worker.run(partial(_assign, source, self._path), self._on_assigned, self._fail)

    def _on_assigned(self, outcome: _Outcome) -> None:
        self._outcome, classes = outcome, outcome.assignment.classes
        self.classes.clear()
        self.classes.addItems([class_caption(each.name) for each in classes])
        self.classes.setVisible(len(classes) > 1)
        self.export.setEnabled(True)
        self._invitation.hide()
        self._results.show()
        self._show_notes(outcome.assignment.notes)
        self._show_class(0)

    def _show_class(self, index: int) -> None:
        if not self._outcome:
            return
        assignment = self._outcome.assignment
        compared = assignment.classes[index]
        self._counts.setText(
            tr(
                "{name}: {then:,} rows then, {now:,} now",
                name=tr("All rows") if compared.name is None else tr("Class “{name}”", name=compared.name),
                then=compared.sizes_then.sum(),
                now=compared.sizes_now.sum(),
            )
        )
        draw_shares(self.chart, compared)
        self.shares.fill(*shares_table(compared))
        self.shares.show_colours(map(cluster_colour, range(len(compared.sizes_now))))
        self.moves.fill(*moves_table(compared))
        self._misfit_count.setText(translated(compared.misfit_summary()))
        self.misfits.fill([tr("Row"), *assignment.table.names[:LISTED_COLUMNS]], self._outcome.misfits[index])

    def _export(self) -> None:
        if not (self._outcome and self._path):
            return
        stem = self._path.with_name(f"{Path(self._path.name.removesuffix('.gz')).stem}-clusters")
        types = [files.FileType(title, suffix) for suffix, title in {".csv": "CSV", **EXPORT_FORMATS}.items()]
        if chosen := files.choose_new(self, tr("Export"), stem, types):
            self.worker.run(partial(_write, self._outcome, chosen[0]), self._show_notes, self._fail)

    def _show_progress(self, progress: Progress) -> None:
        self._say(translated(progress.activity))

    def _show_notes(self, notes: Sequence[Note]) -> None:
        lines = [translated(note.message) for note in notes]
        self._say("\n".join(lines[:_SHOWN_NOTES] + ["…"] * (len(lines) > _SHOWN_NOTES)))
        self.status.setToolTip(as_tooltip("\n".join(lines)))

    def _fail(self, error: BaseException) -> None:
        if not isinstance(error, InputError):
            raise error
        self._say(translated(error.message), colours().error)

    def _say(self, text: str, colour: str | None = None) -> None:
        self.status.setText(text)
        self.status.setToolTip("")
        self.status.setStyleSheet(f"color: {colour or colours().muted}")
